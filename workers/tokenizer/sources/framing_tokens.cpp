#include "tokenizer/sources/framing_tokens.h"

#include <sentencepiece_model.pb.h>

#include <algorithm>

#include "tokenizer/sources/definition_outline.h"

namespace corpusmill {
namespace {

Json sentence_piece_roles(const std::string& bytes, const TokenNames& names) {
  sentencepiece::ModelProto model;
  Json roles = Json::object();
  if (!model.ParseFromString(bytes)) return roles;
  for (const auto& [role, piece] : {std::pair("bos_token", model.trainer_spec().bos_piece()),
                                    std::pair("eos_token", model.trainer_spec().eos_piece())}) {
    if (const TokenId id = names.find(piece); id != kNoToken && names.special_flags()[id]) roles[role] = piece;
  }
  return roles;
}

}  // namespace

FramingFinder::FramingFinder(const ImportedTokenizer& imported, const TokenNames& names, const Vocabulary& vocabulary)
    : imported_(imported), names_(names), vocabulary_(vocabulary) {
  for (const char* name : {"tokenizer_config.json", "special_tokens_map.json"}) read_config(name);
  // As in transformers, the older file counts for more beside a config of its own time.
  if (own_.size() == 2 && !own_[0].keys.contains("added_tokens_decoder")) {
    for (const auto& [role, token] : own_[1].keys.items()) {
      const auto content = [](const Json& named) { return named.contains("content") ? named.at("content") : named; };
      if (!token.is_null() && content(token) != content(own_[0].keys[role])) own_[0].keys.erase(role);
    }
  }
  for (const char* name : {"generation_config.json", "config.json"}) read_config(name);
  own_.push_back({imported.format.roles, imported.format.name});
  if (!TokenNames::is_json(imported.bytes)) {
    own_.push_back({sentence_piece_roles(imported.bytes, names), "the SentencePiece model"});
  } else if (!imported.names) {
    try {
      read_template(DefinitionOutline::of(imported.bytes).post_processor);
    } catch (const std::exception&) {
      // Encoding never uses the template, so it must not keep the tokenizer from being used.
      template_start_.clear();
      template_end_.clear();
    }
  }
}

void FramingFinder::read_config(const char* name) {
  const fs::path path = (fs::is_directory(imported_.origin) ? imported_.origin : imported_.origin.parent_path()) / name;
  if (!fs::exists(path)) return;
  try {
    Json config = read_user_json(path);
    if (!config.is_object()) throw Error(Cause::usage, "{} is not a JSON object", path.string());
    // A model that also sees images has its language model's ids there.
    const Json inner = config.value("text_config", Json());
    own_.push_back({std::move(config), name});
    if (inner.is_object()) own_.push_back({inner, name});
  } catch (const Error& error) {
    unreadable_.emplace_back(error.what());
  }
}

void FramingFinder::read_template(const Json& processor) {
  if (processor.is_null()) return;
  const auto checked = [this](const Json& id) {
    vocabulary_.at(id);
    return id.get<TokenId>();
  };
  std::vector<TokenId> before;
  const std::string type = processor.at("type");
  if (type == "Sequence") {
    for (const Json& step : processor.at("processors")) read_template(step);
  } else if (type == "BertProcessing" || type == "RobertaProcessing") {
    before.push_back(checked(processor.at("cls").at(1)));
    template_end_.push_back(checked(processor.at("sep").at(1)));
  } else if (type == "TemplateProcessing") {
    for (std::vector<TokenId>* side = &before; const Json& piece : processor.at("single")) {
      if (piece.contains("Sequence")) {
        side = &template_end_;
        continue;
      }
      const std::string name = piece.at("SpecialToken").at("id");
      for (const Json& id : processor.at("special_tokens").at(name).at("ids")) side->push_back(checked(id));
    }
  }
  template_start_.insert(template_start_.begin(), before.begin(), before.end());
}

void FramingFinder::prefer(const Json& roles, const std::string& source) { preferred_.push_back({roles, source}); }

TokenId FramingFinder::named_by(const Naming& naming, const std::string& role, FramingToken& found) const {
  const auto pass_over = [&](const std::string& why) {
    found.passed_over.push_back(fmt::format("{} {}", naming.source, why));
    return kNoToken;
  };
  found.source = naming.source;
  Json token = naming.keys.value(role, Json());
  if (token.contains("content")) token = Json(token.at("content"));
  if (token.is_string() && !token.get<std::string>().empty()) {
    const TokenId id = vocabulary_.find(token.get<std::string>());
    return id != kNoToken ? id : pass_over(fmt::format("names {}, which the tokenizer lacks", to_text(token)));
  }
  Json number = naming.keys.value(role + "_id", Json());
  if (number.is_array() && number.size() > 1) found.source += fmt::format(", the first of its {}", number.size());
  if (number.is_array()) number = number.empty() ? Json() : Json(number.front());
  if (number.is_null()) return kNoToken;
  if (!number.is_number_unsigned() || number >= vocabulary_.size() || vocabulary_.at(number).empty()) {
    return pass_over(fmt::format("has the {}_id {:.40}, which the tokenizer lacks", role, to_text(number)));
  }
  // A model's config often keeps its class's default, which is some letter in a vocabulary of one's own.
  const std::string_view text = vocabulary_.at(number);
  const bool looks_special =
      text.size() > 2 && !byte_of_token(text) &&
      ((text.front() == '<' && text.back() == '>') || (text.front() == '[' && text.back() == ']'));
  if (looks_special || names_.special_flags()[number.get<TokenId>()]) return number;
  return pass_over(fmt::format("has the {}_id {}, which is the ordinary token \"{}\"", role, to_text(number), text));
}

FramingToken FramingFinder::find(const std::vector<Naming>& first, std::initializer_list<std::string> roles,
                                 TokenId by_roles) const {
  FramingToken found;
  const auto take = [&](const std::vector<Naming>& namings, const std::string& role) {
    for (auto naming = namings.begin(); found.id == kNoToken && naming != namings.end(); ++naming) {
      found.id = named_by(*naming, role, found);
    }
  };
  take(first, *roles.begin());
  if (found.id == kNoToken) found.passed_over = unreadable_;
  for (const std::string& role : roles) take(own_, role);
  if (found.id == kNoToken) {
    found.id = by_roles;
    found.source.clear();
  }
  if (found.id != kNoToken) found.token = vocabulary_.at(found.id);
  found.needs_role = found.id != by_roles;
  return found;
}

FramingToken FramingFinder::end_token() const {
  return find(preferred_, {"eos_token"}, SpecialIds::of(names_, imported_.roles).eos);
}

FramingToken FramingFinder::start_token() const {
  std::vector<Naming> first = preferred_;
  if (!template_start_.empty()) {
    first.insert(first.begin(), {{{"bos_token", vocabulary_.at(template_start_.front())}}, "the tokenizer's template"});
  }
  // Megatron, too, takes [CLS] where there is no other.
  return find(first, {"bos_token", "cls_token"}, SpecialIds::of(names_, imported_.roles).bos);
}

}  // namespace corpusmill
