#pragma once

#include "base/error.h"

namespace corpusmill {

/// The folder above this program's `bin/`, under which it finds all its files.
inline fs::path installation_prefix() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

/// The module that reads Parquet and Arrow. Throws, naming the file that needs it, if this build has none.
inline fs::path table_reader_for(const fs::path& table) {
  fs::path module = installation_prefix() / "lib" / "corpusmill" / "tables.so";
  if (fs::exists(module)) return module;
  throw Error(Cause::usage, "{} needs Apache Arrow, and this corpusmill was built without it (CORPUSMILL_ARROW)",
              table.string());
}

}  // namespace corpusmill
