#include "bert/trainer.h"

int main(int argc, char** argv) { return corpusmill::worker_main(argc, argv, corpusmill::train_bert); }
