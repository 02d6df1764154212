#include <numeric>

#include "base/host.h"
#include "base/tokenizer_files.h"
#include "corpus/corpus_reader.h"
#include "formats/indexed_dataset.h"
#include "formats/llama_vocabulary.h"
#include "formats/packed_chunk.h"
#include "formats/safetensors_header.h"
#include "formats/token_shard_reader.h"
#include "formats/token_windows.h"
#include "inspect/inspection.h"
#include "tokenizer/import.h"

namespace corpusmill {
namespace {

void inspect_corpus(Inspection& inspection) {
  ReadOptions options = read_options(from_values<Reading>(inspection.question().at("settings")));
  options.max_bad_share = 1;
  options.needs_ids = true;
  const bool counts_all = inspection.question().value("counts", true);
  options.is_quiet = !counts_all;
  Pipeline pipeline;
  Pipeline::Gate showing(pipeline);
  CorpusReader reader(inspection.question().at("files").get<std::vector<Source>>(), options, pipeline);
  Json header = Json::object();
  uint64_t bytes = 0;
  pipeline.run(available_cpus(), [&](unsigned) {
    for (Batch batch;
         (counts_all || batch.first_document() + batch.documents().size() < inspection.end()) && reader.next(batch);) {
      showing.pass(batch.number(), [&] {
        if (header.empty()) header = batch.feed().describe();
        uint64_t number = batch.first_document();
        for (const Document& document : batch.documents()) {
          bytes += document.text.size();
          if (!inspection.shows(number++)) continue;
          Json& sample = inspection.add_document(number - 1, document.text);
          if (!document.id.empty()) sample["id"] = Json::parse(document.id, nullptr, /*allow_exceptions=*/false);
        }
      });
    }
  });
  Json counts = reader.totals();
  counts["text_bytes"] = bytes;
  const std::string format = header.at("format");
  header.erase("format");
  inspection.describe(format, header, counts);
}

void inspect_indexed_dataset(Inspection& inspection, const std::string& prefix) {
  const IndexedDataset dataset(prefix);
  inspection.describe(
      "Megatron indexed dataset", {{"version", 1}, {"token_type", name_of(dataset.type())}},
      {{"documents", dataset.documents()}, {"sequences", dataset.sequences()}, {"tokens", dataset.tokens()}});
  for (uint64_t document = inspection.first(); document < std::min(inspection.end(), dataset.documents()); ++document) {
    const std::vector<uint64_t> bounds = dataset.boundaries(document, document + 1);
    Buffer<TokenId> ids;
    dataset.read(bounds[0], bounds[1], ids);
    inspection.add_ids(document, ids);
  }
}

void inspect_token_shard(Inspection& inspection) {
  TokenShardReader reader(inspection.path());
  uint64_t documents = 0;
  uint64_t tokens = 0;
  for (Buffer<TokenId> ids; reader.next(ids); ids.clear(), ++documents) {
    tokens += ids.size();
    if (inspection.shows(documents)) inspection.add_ids(documents, ids);
  }
  inspection.describe("PyTorch token shard", Json::object(), {{"documents", documents}, {"tokens", tokens}});
}

/// Ids with no index. Documents start with `opener` or end with `closer`; with neither, pieces of 64 ids are shown.
Json inspect_stream(Inspection& inspection, const File& file, uint64_t offset, TokenType type, TokenId opener,
                    TokenId closer) {
  constexpr uint64_t kStep = 1 << 20;
  const uint64_t tokens = (file.size() - offset) / size_of(type);
  const bool has_documents = opener != kNoToken || closer != kNoToken;
  uint64_t documents = 0;
  uint64_t length = 0;
  std::vector<TokenId> shown;
  const auto close = [&] {
    if (std::exchange(length, 0) == 0) return;
    if (inspection.shows(documents)) inspection.add_ids(documents, std::exchange(shown, {}));
    ++documents;
  };
  Buffer<TokenId> ids;
  for (uint64_t first = 0; first < tokens; first += kStep, ids.clear()) {
    read_tokens(file, offset + first * size_of(type), std::min(kStep, tokens - first), type, ids);
    for (const TokenId id : ids) {
      if (id == opener) close();
      if (inspection.shows(documents) && shown.size() < kStep) shown.push_back(id);
      ++length;
      if (has_documents ? id == closer : length == 64) close();
    }
  }
  close();
  return has_documents ? Json{{"documents", documents}, {"tokens", tokens}} : Json{{"tokens", tokens}};
}

void inspect_packed_chunk(Inspection& inspection, const File& file) {
  const PackedHeader header = PackedHeader::read(file);
  inspection.describe(
      "TinyLlama packed chunk", {{"version", 1}, {"token_type", name_of(header.type)}, {"chunk_size", header.tokens}},
      inspect_stream(inspection, file, PackedHeader::kBytes, header.type, kNoToken, inspection.special_ids().eos));
}

void inspect_windows(Inspection& inspection) {
  const Json& wanted = inspection.question().at("windows");
  TokenWindows windows(inspection.path(), {wanted.at("length"), wanted.at("validation"), wanted.at("seed"),
                                           wanted.at("worker"), wanted.at("rank")});
  inspection.describe("llama2.c windows", wanted, {{"tokens", windows.tokens()}, {"windows", windows.size()}});
  for (uint64_t batch = 0; batch < inspection.end(); ++batch) {
    for (uint64_t row = 0; row < wanted.at("batch_size").get<uint64_t>(); ++row) {
      const TokenWindows::Window window = windows.next();
      if (!inspection.shows(batch)) continue;
      inspection.add_ids(window.number, std::vector<TokenId>(window.inputs.begin(), window.inputs.end()))
          .update({{"batch", batch}, {"targets", window.targets}});
    }
  }
}

void inspect_bare_binary(Inspection& inspection, const File& file) {
  constexpr uint64_t kLargestVocabulary = 16 << 20;
  if (const auto pieces =
          file.size() < kLargestVocabulary ? read_llama_vocabulary(read_file(file.path())) : std::nullopt) {
    size_t longest = 0;
    for (size_t id = 0; id < pieces->size(); ++id) {
      longest = std::max(longest, (*pieces)[id].text.size());
      if (inspection.shows(id)) inspection.add_text(id, (*pieces)[id].text)["score"] = (*pieces)[id].score;
    }
    inspection.describe("llama2.c vocabulary", {{"longest_piece", longest}}, {{"pieces", pieces->size()}});
    return;
  }
  if (file.size() % 2 != 0) {
    throw DamagedFile(file.path(), "it has an odd number of bytes, so it is no file of uint16 ids");
  }
  const TokenId bos = inspection.special_ids().bos;
  inspection.describe("llama2.c flat tokens", {{"token_type", "uint16"}},
                      inspect_stream(inspection, file, 0, TokenType::uint16, bos, kNoToken));
}

void inspect_tokenizer(Inspection& inspection) {
  const ImportedTokenizer imported = import_tokenizer(inspection.path());
  const auto tokenizer = imported.parse();
  const std::vector<std::string>& tokens = tokenizer->vocabulary().tokens();
  const SpecialIds ids = SpecialIds::of(*tokenizer, imported.roles);
  Json header = Json::object();
  for (const auto& [role, id] : {std::pair("bos", ids.bos),
                                 {"eos", ids.eos},
                                 {"cls", ids.cls},
                                 {"sep", ids.sep},
                                 {"mask", ids.mask},
                                 {"pad", ids.pad}}) {
    if (id != kNoToken) header[role] = fmt::format("{} {}", id, tokens[id]);
  }
  inspection.describe(Tokenizer::is_json(imported.bytes) ? "Hugging Face tokenizer" : "SentencePiece model", header,
                      {{"tokens", tokens.size()}});
  for (uint64_t id = inspection.first(); id < std::min<uint64_t>(inspection.end(), tokens.size()); ++id) {
    inspection.add_text(id, tokens[id]);
  }
}

void inspect_safetensors(Inspection& inspection, const File& file) {
  const Json tensors = SafetensorsHeader::read(file).tensors;
  uint64_t values = 0;
  uint64_t number = 0;
  for (const auto& [name, tensor] : tensors.items()) {
    const std::vector<uint64_t> shape = tensor.at("shape");
    values += std::accumulate(shape.begin(), shape.end(), uint64_t{1}, std::multiplies());
    if (inspection.shows(number++)) {
      inspection.add_text(number - 1, name).update({{"shape", shape}, {"type", tensor.at("dtype")}});
    }
  }
  inspection.describe("safetensors", Json::object(), {{"tensors", number}, {"values", values}});
}

void inspect_file(Inspection& inspection) {
  const fs::path& path = inspection.path();
  File file = File::open(path);
  const std::string start = file.read_up_to(PackedHeader::kMagic.size());
  const std::string name = path.filename();
  const std::string stem = fs::path(path).replace_extension();
  if (inspection.question().contains("windows")) {
    if (!name.ends_with(".bin") || start.starts_with(PackedHeader::kMagic)) {
      throw Error(Cause::usage, "--windows needs a flat .bin of uint16 ids, which {} is not", path.string());
    }
    inspect_windows(inspection);
  } else if (start.starts_with(PackedHeader::kMagic)) {
    inspect_packed_chunk(inspection, file);
  } else if (name.ends_with(".idx") || (name.ends_with(".bin") && file_status(stem + ".idx"))) {
    inspect_indexed_dataset(inspection, stem);
  } else if (name.ends_with(".bin")) {
    inspect_bare_binary(inspection, file);
  } else if (name.ends_with(".pt") || name.ends_with(".pt.gz")) {
    inspect_token_shard(inspection);
  } else if (name.ends_with(".safetensors")) {
    inspect_safetensors(inspection, file);
  } else if (name.ends_with("tokenizer.json") || name.ends_with(".model") || name.ends_with(".tiktoken") ||
             name.starts_with("tokenizer.model.v") || std::ranges::count(kTokenizerFiles, name) > 0) {
    inspect_tokenizer(inspection);
  } else {
    inspect_corpus(inspection);
  }
}

}  // namespace

Json inspect(const Json& question) {
  Inspection inspection(question);
  if (const auto status = file_status(inspection.path()); !status) {
    inspect_indexed_dataset(inspection, inspection.path());
  } else if (status->is_directory) {
    inspect_corpus(inspection);
  } else {
    inspect_file(inspection);
  }
  return inspection.answer();
}

}  // namespace corpusmill
