#include "corpus/read_options.h"

#include "corpus/text_encoding.h"

namespace corpusmill {

ReadOptions read_options(const Reading& reading) {
  return {.is_all_text = reading.format == "text",
          .text_field = reading.text_field,
          .text_unit = reading.text_unit == "line"    ? TextUnit::line
                       : reading.text_unit == "block" ? TextUnit::block
                                                      : TextUnit::file,
          .separator = reading.separator,
          .encoding = checked_encoding(reading.encoding),
          .rows_per_batch = reading.batch_size,
          .max_document_bytes = reading.max_document_mb << 20,
          .max_bad_share = reading.max_bad_percent / 100,
          .tolerated_bad_records = 10};
}

}  // namespace corpusmill
