#include "stages/retro/arguments_file.h"

#include "retro/requirements.h"
#include "stages/documents/task_tokenizer.h"

namespace corpusmill {
namespace {

std::string write_tokenizer_file(Worker& worker, const std::string& name, std::string_view bytes) {
  const fs::path path = worker.claim("db/tokenizers/" + name);
  worker.add_output(write_file(path, bytes));
  return path;
}

Json gpt_arguments(Worker& worker, const fs::path& path, const Tokenizer& tokenizer, TokenId end_of_document) {
  const std::string bytes = read_file(path);
  Json arguments = {
      {"retro_gpt_tokenizer_type", Tokenizer::is_json(bytes) ? "HuggingFaceTokenizer" : "GPTSentencePieceTokenizer"},
      {"retro_gpt_tokenizer_model", path.string()},
      {"retro_gpt_vocab_file", nullptr},
      {"retro_gpt_merge_file", nullptr}};
  if (!Tokenizer::is_json(bytes) || tokenizer.vocabulary().find("<|endoftext|>") != end_of_document) {
    return arguments;
  }
  const Json model = read_user_json(path).at("model");
  if (!model.contains("merges")) return arguments;

  Json vocabulary = Json::object();
  for (const auto& [token, id] : tokenizer.vocabulary().ids()) vocabulary[token] = id;
  std::string merges = "#version: 0.2\n";
  for (const Json& merge : model.at("merges")) {
    merges += (merge.is_string() ? merge.get<std::string>()
                                 : merge.at(0).get<std::string>() + " " + merge.at(1).get<std::string>()) +
              "\n";
  }
  return {{"retro_gpt_tokenizer_type", "GPT2BPETokenizer"},
          {"retro_gpt_tokenizer_model", nullptr},
          {"retro_gpt_vocab_file",
           write_tokenizer_file(worker, "vocab.json", vocabulary.dump(-1, ' ', /*ensure_ascii=*/true))},
          {"retro_gpt_merge_file", write_tokenizer_file(worker, "merges.txt", merges)}};
}

std::string write_bert_vocabulary(Worker& worker, const TaskTokenizer& bert) {
  const auto tokenizer = load_tokenizer(worker, bert);
  std::string lines;
  for (const std::string& piece : tokenizer->vocabulary().tokens()) lines += piece + "\n";
  return write_tokenizer_file(worker, "bert-vocab.txt", lines);
}

}  // namespace

void write_arguments_file(Worker& worker, const WriteRetroDatabase& task, const std::vector<DatasetInfo>& infos) {
  const RetroChunking& chunking = task.chunking;
  const fs::path& root = worker.folder().root();
  const auto tokenizer = load_tokenizer(worker, chunking.tokenizer);
  const TokenId end_of_document = SpecialIds::of(*tokenizer, chunking.tokenizer.roles).eos;
  const bool lowercases = bert_lowercases(chunking.bert_lowercase, root / chunking.bert_tokenizer.file);
  Json arguments = gpt_arguments(worker, root / chunking.tokenizer.file, *tokenizer, end_of_document);
  arguments.update({{"retro_workdir", root.string()},
                    {"retro_gpt_chunk_length", chunking.chunk_length},
                    {"retro_gpt_seq_length", task.sequence_length},
                    {"retro_bert_tokenizer_type", lowercases ? "BertWordPieceLowerCase" : "BertWordPieceCase"},
                    {"retro_bert_vocab_file", write_bert_vocabulary(worker, chunking.bert_tokenizer)},
                    {"retro_doc_block_size", chunking.block_documents},
                    {"retro_index_ntrain", task.sampled_chunks},
                    {"retro_block_size", 100000},
                    {"split", task.split},
                    {"corpusmill_tokenizer", chunking.tokenizer.file},
                    {"corpusmill_eod_id", end_of_document}});
  for (size_t position = 0; position < infos.size(); ++position) {
    arguments["data_path"].push_back(task.datasets.at(position).ratio);
    arguments["data_path"].push_back(infos[position].prefix);
    arguments["corpusmill_datasets"].push_back(task.datasets[position].path);
  }
  worker.add_output(write_file(task.arguments.path, to_text(arguments, 4)));
}

}  // namespace corpusmill
