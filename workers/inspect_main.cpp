#include "inspect/inspection.h"
#include "inspect/masked_text.h"
#include "runtime/worker_main.h"

int main(int argc, char** argv) {
  using namespace corpusmill;
  return worker_main(argc, argv, {}, [](const Json& question) {
    if (!question.contains("masked_text")) return inspect(question);
    return encode_masked_text(question.at("checkpoint").get<std::string>(),
                              question.at("masked_text").get<std::string>());
  });
}
