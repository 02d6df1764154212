#include "fetch/download.h"
#include "fetch/hub.h"
#include "runtime/worker_main.h"

namespace corpusmill {
namespace {

Json fetch(const Json& question) {
  if (question.contains("tokenizer")) return {{"folder", fetch_tokenizer(question.at("tokenizer")).string()}};
  if (!question.contains("path")) return {{"size", remote_size(question.at("url"))}};
  download(question.at("url"), question.at("sha256"), question.at("path").get<std::string>());
  return Json::object();
}

}  // namespace
}  // namespace corpusmill

// Compute nodes are often offline, so all fetching happens before anything is planned, and there are no tasks.
int main(int argc, char** argv) { return corpusmill::worker_main(argc, argv, {}, corpusmill::fetch); }
