// Preloaded into a worker, this kills it when it is about to give its first output a name.
#include <fcntl.h>

#include <csignal>
#include <cstdio>
#include <string_view>

extern "C" int rename(const char* from, const char* to) noexcept {
  if (std::string_view(to).find("/attempts/") == std::string_view::npos) std::raise(SIGKILL);
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
