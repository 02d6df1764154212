#include "stages/merge/merge.h"

int main(int argc, char** argv) {
  using namespace corpusmill;
  return worker_main(argc, argv,
                     by_output({{"jsonl", merge_json_lines},
                                {"megatron", merge_indexed_datasets},
                                {"llama2c", merge_flat_tokens},
                                {"tally", tally_chunks}}));
}
