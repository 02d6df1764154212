#include "inputs/file_questions.h"

#include "system/installation.h"

namespace corpusmill {

std::vector<Json> ask_about_files(const std::vector<std::string>& paths, Json question, std::string_view key) {
  std::vector<Json> items;
  // A question must fit in one word of a command line.
  for (auto next = paths.begin(); next != paths.end();) {
    std::vector<std::string> some;
    for (size_t letters = 0; next != paths.end() && letters < 50'000; letters += some.back().size() + 3) {
      some.push_back(*next++);
    }
    question["files"] = some;
    const Json answer = ask_worker("shard", question);
    items.insert(items.end(), answer.at(key).begin(), answer.at(key).end());
  }
  return items;
}

}  // namespace corpusmill
