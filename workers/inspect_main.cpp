#include "inspect/inspection.h"
#include "task/worker.h"

int main(int argc, char** argv) {
  return corpusmill::worker_main(argc, argv, corpusmill::by_output({}), corpusmill::inspect);
}
