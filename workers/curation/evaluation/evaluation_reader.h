#pragma once

#include <functional>

#include "corpus/corpus_reader.h"
#include "corpus/text_feed.h"

// An evaluation set has no one field with "the text", as a corpus has. So these readers recognize a file as the
// corpus's do, but then give every string of each record.
namespace corpusmill {

struct EvaluationRecord {
  enum class Kind : uint8_t {
    /// Of JSON or a table.
    fields,
    /// The first rows of a CSV file, which seem to be its header but may be data.
    heading,
    /// Of plain text. Its strings are its lines, and each may be a text by itself.
    paragraph,
    /// Of a CoNLL file.
    sentence,
    document,
  };
  struct String {
    /// With dots, if it is inside an object. Empty if it has no name.
    std::string field;
    /// Valid UTF-8, without padding.
    std::string_view text;
  };

  Kind kind;
  std::vector<String> strings{};
};

using VisitEvaluationRecord = std::function<void(const EvaluationRecord&)>;

/// Throws at the first bad record, since skipping it would leave its text unprotected.
void read_evaluation_set(Input input, const VisitEvaluationRecord& visit);

// The rest are its parts. In each, `input` has been recognized as that format.

void read_json_strings(Input input, const TextFormat& layout, const ReadOptions& options,
                       const VisitEvaluationRecord& visit);
void read_table_strings(Input input, TableKind kind, const VisitEvaluationRecord& visit);
void read_csv_strings(Input input, const VisitEvaluationRecord& visit);

/// Calls `visit(document)` for each document of a feed that is already open.
void for_each_document_of(std::unique_ptr<Feed> feed, const std::function<void(const Document&)>& visit);

}  // namespace corpusmill
