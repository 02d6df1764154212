#include "commands/sampling.h"

#include "base/file.h"
#include "base/host.h"
#include "base/log.h"
#include "contract/curate.h"
#include "plan/curation.h"
#include "reporting/drop_text.h"
#include "system/installation.h"
#include "system/text.h"

namespace corpusmill {

Sample sample_input(const Run& run, CleaningSteps steps, uint64_t text_bytes, size_t most_pieces) {
  const std::vector<Piece> pieces = input_pieces(run.survey);
  SampleQuestion question{std::move(steps), {}, text_bytes, std::min(available_cpus(), 8U)};
  const size_t count = std::min(pieces.size(), most_pieces);
  for (size_t index = 0; index < count; ++index) {
    const Source& piece = pieces[(2 * index + 1) * pieces.size() / (2 * count)].source;
    // A download that is only promised has nothing to show.
    if (file_status(piece.path)) question.pieces.push_back(piece);
  }
  Sample sample = ask_worker(Curate::kTraits.program, question);
  sample.is_whole = sample.is_whole && question.pieces.size() == pieces.size();
  return sample;
}

void try_filters(const Run& run, const Work& work, const std::string& prefix) {
  const auto is_curating = [](const StageWork& stage) {
    return stage.stage->traits == &Curate::kTraits && !stage.tasks.empty();
  };
  if (std::ranges::none_of(work.stages, is_curating)) return;
  CleaningSteps steps = cleaning_steps(run.settings, run.survey);
  // A small sample says nothing of duplicates.
  steps.values.update(values_of(MinHashing()));
  steps.values[Curate::kExactKey] = false;
  Sample sample;
  try {
    sample = sample_input(run, steps, uint64_t{1} << 20, 8);
    // The field may only be rare.
    if (!sample.complaints.empty() && !sample.is_whole) sample = sample_input(run, steps, uint64_t{128} << 20, 1000);
  } catch (const Error& error) {
    // A damaged file fails its own task, and no other.
    if (error.cause() == Cause::usage) throw;
    return;
  }
  for (const std::string& note : sample.notes) log("{}{}", prefix, printable(note));
  for (const std::string& complaint : sample.complaints) {
    if (sample.is_whole) throw Error(Cause::usage, "{}", complaint);
    if (sample.documents == 0) continue;
    log("warning: {}the run will fail if all input is like the {} records that were sampled: {}", prefix,
        sample.documents, printable(complaint));
  }
  if (const std::string warning = nearly_all_dropped(sample.reasons, sample.documents); !warning.empty()) {
    log("warning: {}of a sample, the filters drop {}. `corpusmill preview` with these flags shows examples", prefix,
        printable(warning));
  }
}

}  // namespace corpusmill
