#pragma once

#include "corpus/feed.h"

namespace corpusmill {

bool looks_like_warc(std::string_view start);

/// Common Crawl's extracted text: a WARC file whose `conversion` records are the documents. Their lengths count the
/// file's own bytes, so `input.stream` must not have been converted from `options.encoding`.
std::unique_ptr<Feed> open_wet_feed(Input input, const ReadOptions& options);

}  // namespace corpusmill
