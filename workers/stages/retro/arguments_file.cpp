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

Json gpt_arguments(Worker& worker, const Tokenizer& tokenizer) {
  const fs::path path = worker.folder().root() / worker.option<std::string>("tokenizer.file");
  const std::string bytes = read_file(path);
  Json arguments = {
      {"retro_gpt_tokenizer_type", Tokenizer::is_json(bytes) ? "HuggingFaceTokenizer" : "GPTSentencePieceTokenizer"},
      {"retro_gpt_tokenizer_model", path.string()},
      {"retro_gpt_vocab_file", nullptr},
      {"retro_gpt_merge_file", nullptr}};
  if (!Tokenizer::is_json(bytes) ||
      tokenizer.vocabulary().find("<|endoftext|>") != task_special_ids(worker, tokenizer).eos) {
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

std::string write_bert_vocabulary(Worker& worker) {
  const auto tokenizer = load_task_tokenizer(worker, "bert_tokenizer");
  std::string lines;
  for (const std::string& piece : tokenizer->vocabulary().tokens()) lines += piece + "\n";
  return write_tokenizer_file(worker, "bert-vocab.txt", lines);
}

}  // namespace

void write_arguments_file(Worker& worker, const std::vector<DatasetInfo>& infos) {
  const Json& settings = worker.task().settings;
  const auto tokenizer = load_task_tokenizer(worker);
  Json arguments = gpt_arguments(worker, *tokenizer);
  arguments.update(
      {{"retro_workdir", worker.folder().root().string()},
       {"retro_gpt_chunk_length", settings.at("retro.chunk_length")},
       {"retro_gpt_seq_length", settings.at("retro.sequence_length")},
       {"retro_bert_tokenizer_type", bert_lowercases(worker) ? "BertWordPieceLowerCase" : "BertWordPieceCase"},
       {"retro_bert_vocab_file", write_bert_vocabulary(worker)},
       {"retro_doc_block_size", settings.at("retro.block_documents")},
       {"retro_index_ntrain", settings.at("retro.sampled_chunks")},
       {"retro_block_size", 100000},
       {"split", settings.at("retro.split")},
       {"corpusmill_tokenizer", worker.option<std::string>("tokenizer.file")},
       {"corpusmill_eod_id", task_special_ids(worker, *tokenizer).eos}});
  for (size_t position = 0; position < infos.size(); ++position) {
    const Json& given = settings.at("datasets").at(position);
    arguments["data_path"].push_back(given.at("ratio"));
    arguments["data_path"].push_back(infos[position].prefix);
    arguments["corpusmill_datasets"].push_back(given.at("path"));
  }
  worker.add_output(write_file(worker.outputs("args.").front(), to_text(arguments, 4)));
}

}  // namespace corpusmill
