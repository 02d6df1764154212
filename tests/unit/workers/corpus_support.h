#pragma once

#include "corpus/corpus_reader.h"
#include "support.h"

namespace corpusmill {

using Texts = std::vector<std::string>;

struct Read {
  Texts texts;
  ReadTotals totals;
  Texts ids;
  std::vector<uint64_t> positions;
};

inline Read read_sources(const std::vector<Source>& sources, ReadOptions options, unsigned threads = 1) {
  options.tolerated_bad_records = 10;
  Pipeline pipeline;
  Pipeline::Gate in_order(pipeline);
  CorpusReader reader(sources, options, pipeline);
  Read read;
  pipeline.run(threads, [&](unsigned) {
    for (Batch batch; reader.next(batch);) {
      in_order.pass(batch.number(), [&] {
        for (const Document& document : batch.documents()) {
          read.texts.emplace_back(document.text);
          read.ids.emplace_back(document.id);
          read.positions.push_back(document.position);
        }
      });
    }
  });
  read.totals = reader.totals();
  return read;
}

inline Read read_all(const std::string& name, std::string_view bytes, const ReadOptions& options = {},
                     unsigned threads = 1) {
  const Scratch scratch;
  return read_sources({{.name = "", .path = scratch.write(name, bytes), .size = bytes.size()}}, options, threads);
}

/// Reads the file as the tasks would that share it. There must be several.
inline Read read_in_pieces(const std::string& name, std::string_view bytes, uint64_t piece_bytes,
                           const ReadOptions& options) {
  const Scratch scratch;
  Source piece{.name = "", .path = scratch.write(name, bytes), .size = bytes.size()};
  std::vector<Source> pieces;
  for (const uint64_t cut : find_cuts(piece.path, piece_bytes, options)) {
    pieces.emplace_back(piece).end = cut;
    piece.begin = cut;
  }
  pieces.push_back(piece);
  REQUIRE(pieces.size() > 3);
  return read_sources(pieces, options);
}

}  // namespace corpusmill
