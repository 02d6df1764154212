#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

namespace corpusmill {

/// How far SIMD code may read or write past the end of a Buffer.
constexpr size_t kPadding = 128;

/// A vector for hot loops: it does not clear what it allocates, and kPadding usable bytes always follow its end.
template <typename T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer() { reallocate(0); }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() { std::free(data_); }

  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  T& operator[](size_t index) { return data_[index]; }
  const T& operator[](size_t index) const { return data_[index]; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::string_view bytes() const { return {reinterpret_cast<const char*>(data_), size_ * sizeof(T)}; }

  void clear() { size_ = 0; }
  /// Makes room for `count` more items and returns the end. Finish with `end_at`.
  T* spare(size_t count) {
    if (size_ + count > capacity_) reallocate(std::max(size_ + count, capacity_ + capacity_ / 2));
    return end();
  }
  void end_at(const T* end) { size_ = static_cast<size_t>(end - data_); }
  void resize(size_t size) {
    if (size > size_) spare(size - size_);
    size_ = size;
  }
  void push_back(T item) {
    *spare(1) = item;
    ++size_;
  }
  void append(std::span<const T> items) {
    if (items.empty()) return;
    std::memcpy(spare(items.size()), items.data(), items.size_bytes());
    size_ += items.size();
  }
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  [[gnu::noinline]] void reallocate(size_t capacity) {
    void* grown = std::realloc(data_, capacity * sizeof(T) + kPadding);
    if (grown == nullptr) throw std::bad_alloc();
    data_ = static_cast<T*>(grown);
    capacity_ = capacity;
  }

  T* data_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

/// Reads a little-endian value from any address.
template <typename T>
T load(const void* address) {
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

}  // namespace corpusmill
