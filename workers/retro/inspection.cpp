#include "retro/inspection.h"

#include "retro/database.h"

namespace corpusmill {
namespace {

Json sample_of(RetroDatabase& database, uint64_t row, const RetroChunk& chunk) {
  const Buffer<TokenId> ids = database.tokens(chunk);
  return {{"number", row},
          {"dataset", database.infos().at(chunk.dataset).name},
          {"doc_id", chunk.document},
          {"first", chunk.first},
          {"end", chunk.end},
          {"bert_length", chunk.bert_length},
          {"ids", std::span(ids)},
          {"text", database.tokenizer().decode(ids, /*show_special=*/true)}};
}

fs::path work_folder_of(const fs::path& path) {
  for (fs::path folder = path; folder.has_relative_path(); folder = folder.parent_path()) {
    if (file_status(folder / "db" / "indexed_dataset_infos.json")) return folder;
  }
  throw Error(Cause::usage,
              "{} is not part of a finished Retro database: no folder above it has db/indexed_dataset_infos.json",
              path.string());
}

}  // namespace

Json inspect_retro(const Json& question) {
  const fs::path path = question.at("path").get<std::string>();
  const uint64_t first = question.at("first");
  const uint64_t end = first + question.at("samples").get<uint64_t>();
  RetroDatabase database(work_folder_of(path));
  Json answer = {{"header", {{"chunk_length", database.chunk_length()}}}, {"samples", Json::array()}};
  const auto info = std::ranges::find(database.infos(), path.parent_path().filename().string(), &DatasetInfo::name);
  if (path.parent_path().parent_path().filename() == "individual" && info != database.infos().end()) {
    const Hdf5Reader block(path);
    const Hdf5Table chunks = block.table(question.at("invalid") == true ? "chunks_invalid" : "chunks_valid", 4);
    answer.update({{"format", "Retro block"},
                   {"counts",
                    {{"documents", block.table("doc_offsets", 2).rows()},
                     {"chunks", block.table("chunks_valid", 4).rows()},
                     {"invalid_chunks", block.table("chunks_invalid", 4).rows()}}}});
    for (uint64_t row = first; row < std::min(end, chunks.rows()); ++row) {
      answer["samples"].push_back(
          sample_of(database, row,
                    RetroChunk::of(static_cast<uint64_t>(info - database.infos().begin()), chunks.read(row, row + 1))));
    }
    return answer;
  }
  const std::string table = path.extension() == ".hdf5" ? path.stem().string() : "train";
  answer.update({{"format", fmt::format("Retro database, {} chunks", table)},
                 {"counts", {{"chunks", database.merged(table).rows()}}}});
  answer["header"]["datasets"] = database.infos();
  for (uint64_t row = first; row < std::min(end, database.merged(table).rows()); ++row) {
    answer["samples"].push_back(sample_of(database, row, database.chunk(table, row)));
    answer["samples"].back()["ids"] = database.item(table, row).text;
  }
  return answer;
}

}  // namespace corpusmill
