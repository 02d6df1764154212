#include "stages/shard/text_stages.h"

#include "formats/json_string.h"
#include "formats/zstd.h"
#include "stages/documents/selection.h"
#include "shuffle/spill.h"

namespace corpusmill {
namespace {

using namespace std::string_view_literals;

/// Appends `{"id":0,"text":"..."}` and LF. Returns where in the line the text starts.
uint32_t append_record(const Candidate& candidate, bool with_id, Buffer<char>& out) {
  const size_t start = out.size();
  out.push_back('{');
  if (with_id) {
    out.append(R"("id":)"sv);
    const fmt::format_int number(candidate.number);
    out.append(candidate.document->id.empty() ? std::string_view(number.data(), number.size())
                                              : candidate.document->id);
    out.push_back(',');
  }
  out.append(R"("text":)"sv);
  const auto text_start = static_cast<uint32_t>(out.size() - start);
  if (candidate.has_sentences()) {
    char separator = '[';
    candidate.document->for_each_sentence([&](std::string_view sentence) {
      out.push_back(std::exchange(separator, ','));
      append_json_string(sentence, out);
    });
    out.push_back(']');
  } else {
    append_json_string(candidate.text, out);
  }
  out.append("}\n"sv);
  return text_start;
}

}  // namespace

void write_count(Worker& worker) {
  Pipeline pipeline;
  Selection selection(worker, pipeline);
  pipeline.run(worker.threads(), [&](unsigned) {
    for (Selected selected; selection.next(selected);) {
    }
  });
  const TaskCount count = selection.report();
  worker.write_manifest(count, count.candidates);
}

void write_text_part(Worker& worker) {
  const bool with_ids = worker.task().settings.value("ids", false);
  AtomicFile file(worker.outputs().front());
  Buffer<char> no_text;
  compress_frame("", no_text);
  file.write(no_text.bytes());
  Pipeline pipeline;
  Pipeline::Gate writing(pipeline);
  Selection selection(worker, pipeline);
  pipeline.run(worker.threads(), [&](unsigned) {
    Buffer<char> lines;
    Buffer<char> frame;
    for (Selected selected; selection.next(selected); lines.clear()) {
      for (const Candidate& candidate : selected.candidates) append_record(candidate, with_ids, lines);
      compress_frame(lines.bytes(), frame);
      // How many empty batches follow a subset's end depends on the threads.
      writing.pass(selected.batch.number(), [&] { file.write(lines.empty() ? "" : frame.bytes()); });
    }
  });
  const uint64_t documents = selection.report().candidates;
  worker.add_output(file.commit(), documents);
}

void write_spill(Worker& worker) {
  const bool with_ids = worker.task().settings.value("ids", false);
  const bool dedup = worker.setting<bool>("shuffle.dedup");
  const auto seed = worker.setting<uint64_t>("seed");
  const auto file_numbers = worker.setting<std::vector<uint32_t>>("file_numbers");
  const uint64_t limit = pile_bytes_within(worker.setting<uint64_t>("shuffle.memory_mb"));
  SpillWriter spill(worker.outputs().front());
  LinePile pile;
  uint64_t copies = 0;
  const auto flush = [&] {
    copies += pile.sort(dedup);
    spill.write_run(pile, worker.threads());
    pile.clear();
  };
  Pipeline pipeline;
  Pipeline::Gate piling(pipeline);
  Selection selection(worker, pipeline);
  pipeline.run(worker.threads(), [&](unsigned) {
    Buffer<char> lines;
    std::vector<LineHeader> headers;
    for (Selected selected; selection.next(selected); lines.clear(), headers.clear()) {
      const uint32_t file = file_numbers.at(selected.batch.file());
      for (const Candidate& candidate : selected.candidates) {
        const size_t start = lines.size();
        const uint64_t position = candidate.document->position;
        const uint32_t text_start = append_record(candidate, with_ids, lines);
        // Copies meet if the text decides the key. If they are to stay, each needs a key of its own.
        Random random = dedup ? Random{seed, candidate.hash} : Random{seed, file, position};
        headers.push_back({random.next(), position, file, text_start, lines.size() - start});
      }
      piling.pass(selected.batch.number(), [&] {
        const char* line = lines.data();
        for (const LineHeader& header : headers) {
          pile.add(header, std::exchange(line, line + header.size));
          if (pile.bytes() >= limit) flush();
        }
      });
    }
  });
  flush();
  const uint64_t documents = selection.report().candidates - copies;
  worker.add_count("dropped_duplicate", copies);
  worker.add_output(spill.commit(), documents);
}

}  // namespace corpusmill
