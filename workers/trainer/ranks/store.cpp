#include "trainer/ranks/store.h"

#include <netdb.h>
#include <sys/socket.h>

#include "base/error.h"
#include "base/host.h"
#include "base/strings.h"

namespace corpusmill {
namespace {

Store open_store(const std::string& host, const std::string& port, std::optional<int> listener) {
  c10d::TCPStoreOptions options;
  options.port = static_cast<uint16_t>(parse_whole(port).value_or(0));
  options.isServer = listener.has_value();
  options.masterListenFd = listener;
  options.waitWorkers = false;
  // Not every PyTorch is built with it.
  options.useLibUV = false;
  try {
    Store store{c10::make_intrusive<c10d::TCPStore>(host, options), host + " " + port};
    // One rank may wait long for another, as for a checkpoint on a busy file system.
    store.client->setTimeout(std::chrono::hours(24));
    return store;
  } catch (const c10::Error& error) {
    throw Error(Cause::error,
                "{} cannot reach the first rank at {}, port {}. The name of that rank's host must stand for an address "
                "that all the job's nodes reach. {}",
                host_name(), host, port, error.what_without_backtrace());
  }
}

}  // namespace

Store Store::serve() {
  // The store itself would listen at every address, and it asks nobody for a password.
  const std::string name = environment_variable({"SLURM_STEP_NUM_NODES"}, "1") == "1" ? "127.0.0.1" : host_name();
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (const int problem = getaddrinfo(name.c_str(), "0", &wanted, &found); problem != 0) {
    throw Error(Cause::error, "cannot find the address of {}: {}", name, gai_strerror(problem));
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, freeaddrinfo);
  // Other nodes cannot use a link-local IPv6 address, which some hosts list first.
  const addrinfo* own = found;
  while (own->ai_family != AF_INET && own->ai_next != nullptr) own = own->ai_next;

  const int listener = socket(own->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
  socklen_t size = own->ai_addrlen;
  std::array<char, NI_MAXHOST> host{};
  std::array<char, NI_MAXSERV> port{};
  if (bind(listener, own->ai_addr, size) != 0 || listen(listener, SOMAXCONN) != 0 ||
      getsockname(listener, own->ai_addr, &size) != 0 ||
      getnameinfo(own->ai_addr, size, host.data(), host.size(), port.data(), port.size(),
                  NI_NUMERICHOST | NI_NUMERICSERV) != 0) {
    throw_errno("listen for the other ranks on", name);
  }
  return open_store(host.data(), port.data(), listener);
}

Store Store::connect_to(const std::string& address) {
  const std::vector<std::string> parts = split(address, ' ');
  return open_store(parts.at(0), parts.at(1), std::nullopt);
}

}  // namespace corpusmill
