#include "system/installation.h"

#include <cstdlib>

#include "system/process.h"
#include "system/text.h"

namespace corpusmill {

fs::path own_program() {
  static const fs::path kProgram = fs::read_symlink("/proc/self/exe");
  return kProgram;
}

fs::path worker_program(std::string_view name) {
  const fs::path path = own_program().parent_path() / fmt::format("corpusmill-{}", name);
  if (fs::exists(path)) return path;
  throw Error(
      Cause::usage, "{} is missing. {}", path.string(),
      name == "train-bert" ? "It is built only with LibTorch; without it, use --until tokenize" : "Build again");
}

fs::path shared_files() { return own_program().parent_path().parent_path() / "share" / "corpusmill"; }

fs::path user_files() {
  const char* config = std::getenv("XDG_CONFIG_HOME");
  if (config != nullptr && *config != '\0') return fs::path(config) / "corpusmill";
  const char* home = std::getenv("HOME");
  return fs::path(home != nullptr ? home : "/") / ".config" / "corpusmill";
}

Json ask_worker(std::string_view name, const Json& question) {
  const Finished finished =
      run_program({worker_program(name), "--ask", to_text(question)}, std::chrono::minutes(10), current_environment());
  if (finished.status == 0) return Json::parse(finished.out);
  std::string message = last_lines(finished.err, 1);
  if (message.starts_with("error: ")) message.erase(0, 7);
  throw Error(finished.status == 2 ? Cause::usage : Cause::bad_input, "{}", message);
}

}  // namespace corpusmill
