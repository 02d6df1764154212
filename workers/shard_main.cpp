#include "stages/shard/sharder.h"
#include "stages/shard/survey.h"
#include "stages/shard/text_stages.h"
#include "stages/shard/validation_set.h"

int main(int argc, char** argv) {
  using namespace corpusmill;
  return worker_main(argc, argv,
                     by_output({{"count", write_count},
                                {"spill", write_spill},
                                {"text", write_text_part},
                                {"text-shards", write_shards},
                                {"validation", join_validation}}),
                     survey_input);
}
