#include "runtime/worker_main.h"
#include "stages/train_tokenizer/stages.h"

int main(int argc, char** argv) {
  using namespace corpusmill;
  return worker_main(argc, argv, {stage(train_tokenizer), stage(train_for_llama2c)});
}
