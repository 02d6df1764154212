#include "shard/document_cap.h"
#include "shard/sharder.h"
#include "shard/validation_set.h"

namespace corpusmill {
namespace {

void run_stage(Worker& worker) {
  const std::string& stage = worker.task().id.stage;
  (stage == "count" ? count_documents : stage == "join-validation" ? join_validation : write_shards)(worker);
}

Json estimate(const Json& question) {
  const auto files = question.at("files").get<std::vector<std::string>>();
  return {{"documents_per_byte", estimate_documents_per_byte({files.begin(), files.end()}, question.at("settings"))}};
}

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) {
  return corpusmill::worker_main(argc, argv, corpusmill::run_stage, corpusmill::estimate);
}
