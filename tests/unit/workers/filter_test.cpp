#include "filtering.h"
#include "support.h"

namespace corpusmill {
namespace {

using Texts = std::vector<std::string>;

TEST_CASE("the GitHub filter drops by the metadata that it asks for") {
  const Filtered result = filtered(SkipGithub{true, "about"}, {{.text = "a", .is_from_github = true}, {.text = "b"}});
  CHECK(result.texts == Texts{"b"});
  CHECK(result.dropped == Counts{{"github", 1}});
  CHECK(result.reading.github_field == "about");
}

TEST_CASE("trimming changes a document and drops none") {
  CHECK(filtered(TrimText{true}, {{" a b\n"}, {"\u3000"}}).texts == Texts{"a b", ""});
  CHECK(filtered(TrimText{false}, {{" a"}}).texts == Texts{" a"});
}

TEST_CASE("a document without text is dropped if that is asked for") {
  const Filtered result = filtered(DropEmpty{false}, {{""}, {" "}});
  CHECK(result.texts == Texts{" "});
  CHECK(result.dropped == Counts{{"empty", 1}});
}

TEST_CASE("sampling keeps a document by its quality, its text and the seed") {
  Texts texts;
  for (int number = 0; number < 4000; ++number) texts.push_back(std::to_string(number));
  std::vector<Document> documents;
  for (const std::string& text : texts) documents.push_back({.text = text, .quality = 0.3});
  const Filtered result = filtered(SampleByQuality{2}, documents);
  CHECK(std::abs(std::ssize(result.texts) - 1000) < 100);
  CHECK(result.dropped == Counts{{"quality", 4000 - result.texts.size()}});
  CHECK(result.reading.needs_quality);
  CHECK(filtered(SampleByQuality{2}, documents).texts == result.texts);
  CHECK(filtered(SampleByQuality{2}, documents, 2).texts != result.texts);
}

TEST_CASE("a document with too few tokens is dropped") {
  const Filtered result = filtered(MinTokens{2}, {{"a b"}, {"a b c"}});
  CHECK(result.texts == Texts{"a b c"});
  CHECK(result.dropped == Counts{{"too_short", 1}});
}

}  // namespace
}  // namespace corpusmill
