#include "fetch/hub.h"

#include "base/file.h"
#include "base/host.h"
#include "base/strings.h"

namespace corpusmill {
namespace {

std::string read_token() {
  std::string text = environment_variable({"HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"});
  if (text.empty()) {
    text = read_file_if_exists(environment_variable({"HF_TOKEN_PATH"}, hub_home() / "token")).value_or("");
  }
  constexpr std::string_view kSpaces = " \t\r\n";
  text.erase(0, text.find_first_not_of(kSpaces));
  return text.substr(0, text.find_first_of(kSpaces));
}

const std::string& token() {
  static const std::string kToken = read_token();
  return kToken;
}

}  // namespace

fs::path hub_home() {
  const std::string caches = environment_variable({"XDG_CACHE_HOME"}, environment_variable({"HOME"}) + "/.cache");
  return environment_variable({"HF_HOME"}, caches + "/huggingface");
}

bool is_hub_offline() {
  const std::string value = ascii_lowercase(environment_variable({"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"}));
  return value == "1" || value == "true" || value == "yes" || value == "on";
}

std::string hub_url(std::string_view path) {
  const std::string endpoint = environment_variable({"HF_ENDPOINT"}, "https://huggingface.co");
  return fmt::format("{}{}{}", endpoint, endpoint.ends_with('/') ? "" : "/", path);
}

bool is_at_hub(const std::string& url) { return has_same_origin(url, hub_url("")); }

bool has_hub_token() { return !token().empty(); }

HttpRequest request_for(const std::string& url, Method method) {
  return {.url = url, .method = method, .bearer_token = is_at_hub(url) ? token() : ""};
}

bool is_commit(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace corpusmill
