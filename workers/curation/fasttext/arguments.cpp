#include "curation/fasttext/arguments.h"

namespace corpusmill::fasttext {

Arguments::Arguments(ModelFile& file) {
  constexpr int32_t kClassifier = 3;
  const auto version = file.read<int32_t>();
  if (version != 11 && version != 12) {
    throw Error(Cause::usage,
                "{} has version {} of fastText's format, and we read 11 and 12. Save it with fastText 0.9",
                file.path().string(), version);
  }
  dimension = file.read<uint32_t>("the dimension", 1, 16384);
  file.take(4, sizeof(int32_t));  // ws, epoch, minCount, neg
  word_ngrams = file.read<uint32_t>("wordNgrams", 0, kLongestNgram);
  loss = static_cast<Loss>(file.read<uint32_t>("the loss", 1, 4));
  if (file.read<int32_t>("the kind of model", 1, kClassifier) != kClassifier) {
    throw Error(Cause::usage,
                "{} is a fastText model of word vectors, which has no labels. Give a classifier, such as lid.176.bin",
                file.path().string());
  }
  buckets = file.read<uint32_t>("the number of buckets", 0, INT32_MAX);
  shortest = file.read<uint32_t>("minn", 0, INT32_MAX);
  longest = file.read<uint32_t>("maxn", 0, kLongestNgram);
  file.take(1, sizeof(int32_t) + sizeof(double));  // lrUpdateRate, t
  if (version == 11 || shortest > longest) shortest = longest = 0;
  if (buckets == 0 && (longest > 0 || word_ngrams > 1)) file.damaged("there are n-grams but no buckets");
}

}  // namespace corpusmill::fasttext
