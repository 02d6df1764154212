// Stands for the profilers that clusters preload into every job: it moves other libraries' thread-local data.
#include <array>

thread_local std::array<char, 48> preloaded_data;
