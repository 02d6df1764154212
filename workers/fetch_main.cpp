#include "fetch/hub.h"
#include "task/worker.h"

namespace corpusmill {
namespace {

Json fetch(const Json& question) { return {{"folder", fetch_tokenizer(question.at("tokenizer")).string()}}; }

// Compute nodes are often offline, so all fetching happens before anything is planned.
void refuse_task(Worker& /*worker*/) { throw Error(Cause::usage, "corpusmill-fetch runs no tasks"); }

}  // namespace
}  // namespace corpusmill

int main(int argc, char** argv) {
  return corpusmill::worker_main(argc, argv, corpusmill::refuse_task, corpusmill::fetch);
}
