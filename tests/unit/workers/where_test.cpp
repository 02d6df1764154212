#include "corpus/spelled_values.h"
#include "curation/where/comparing.h"
#include "support.h"

namespace corpusmill {
namespace {

Truth truth_for(const std::string& text, const Json& record) {
  const Condition condition = parse_condition({text});
  WantedFields wanted;
  for (const Condition::Field& field : condition.fields) wanted.add(field.path);
  std::vector<Json> values(condition.fields.size(), absent_value());
  for (const auto& [key, value] : record.items()) wanted.offer(key, value, values);
  const auto value_of = [&](const Condition::Operand& side) { return side.field ? values[*side.field] : side.literal; };
  std::vector<Truth> truths;
  for (const Condition::Comparison& comparison : condition.comparisons) {
    truths.push_back(compare_values(comparison, value_of(comparison.left), value_of(comparison.right)).truth);
  }
  return truth_of(condition.root, truths);
}

Json where_record() {
  return Json::parse(R"({"n": 3, "big": 9007199254740993, "s": "it's", "yes": true, "nothing": null, "år": 1, "in": 2,
    "tags": ["a", null, "b"], "meta": {"not": 1, "a.b": 2, "a": {"b": 3}}, "spans": [{"k": 1}, null, {"k": 2}],
    "cell": "1,234", "comma": "0,125"})");
}

TEST_CASE("a condition may be spelled as in Python, SQL or C") {
  for (const char* text :
       {"n = 3 AND NOT n <> 3", "n == 3.0 && !(n < -1e3 || n > +1_000)", "0.5 < n <= 3", "n>.5",
        "(n == 3) & (yes == True)", "nothing IS NULL and gone is None and n is not null and n != null",
        "n IN (1, 3,) and n not in {4}", "nothing in [1, null]", "nothing is not true and yes is true",
        R"(s == "it's" and s == 'it\'s' and "t'" in s)", "big > 9007199254740992 and big != 9007199254740992.0",
        "år == 1 and `in` == 2 and meta.not == 1",
        "meta.a.b == 3 and meta.`a.b` == 2 and meta['a.b'] == 2 and 'a' in meta",
        "tags[1] is null and tags[2] == tags[-1] and tags[3] is null and 'c' not in tags",
        "2 in spans.k and spans[2].k == 2", "comma == 0.125 and n == '3'", "gone > 1 or yes",
        "not (gone > 1 and not yes)"}) {
    INFO(text);
    CHECK(truth_for(text, where_record()) == Truth::yes);
  }
}

TEST_CASE("a null, an absent field and another type are unknown, also under not") {
  for (const std::string text : {"nothing > 1", "gone != 1", "gone", "gone in [1]", "'a' in nothing", "s > 1", "n",
                                 "yes == 1", "tags == 'a'", "1 in tags", "cell > 1"}) {
    INFO(text);
    CHECK(truth_for(text, where_record()) == Truth::unknown);
    CHECK(truth_for("not " + text, where_record()) == Truth::unknown);
  }
}

TEST_CASE("a mistake in a condition gets its place and the right spelling") {
  const std::map<std::string, std::string> advice = {{"å === 1", "at character 3 (=== 1): write =="},
                                                     {"n between 1 and 2", "1 <= field <= 5"},
                                                     {"url like '%a%'", "\"part\" in field"},
                                                     {"len(text) > 1", "no functions"},
                                                     {"lang == “en”", "straight quotes"},
                                                     {"\"lang\" == 'en'", "compares no field"},
                                                     {"lang == 'a' or 'b'", "field in ["},
                                                     {"lang == ['a']", "only after `in`"},
                                                     {"lang in [en]", "string in quotes"},
                                                     {"lang in []", "empty list"},
                                                     {"lang.0 == 'a'", "field[0]"},
                                                     {"date > 2024-01-01", "date in quotes"},
                                                     {"n > 0,5", "decimal point"},
                                                     {"n > null", "null goes only with"},
                                                     {"word-count > 1", "backticks"},
                                                     {"word count > 1", "backticks"},
                                                     {"s == 'it''s'", "quote inside a string"},
                                                     {"s == 'a", "not closed"},
                                                     {"(n > 1", "at its end"},
                                                     {"", "expected a field"},
                                                     {std::string(100'000, '(') + "a", "nested over"},
                                                     {std::string(100'000, '!') + "a", "nested over"}};
  for (const auto& [text, words] : advice) CHECK_THROWS_WITH(parse_condition({text}), ContainsSubstring(words));
}

TEST_CASE("any text is a condition or a usage error", "[fuzz]") {
  const std::vector<std::string> pieces = {"n",     "tags", "meta.a",
                                           "spans", "s",    "cell",
                                           " and ", " or ", " not ",
                                           " in ",  " is ", "==",
                                           "<",     ">=",   "!=",
                                           "(",     ")",    "[",
                                           "]",     "[0]",  "[-9]",
                                           ".k",    ".",    ",",
                                           "3",     "-1e9", "'a'",
                                           "\"",    "`",    "\\u12",
                                           "null",  "true", "å",
                                           " ",     "{",    "-",
                                           "n>1",   "\xFF", "99999999999999999999"};
  Random random{15};
  const Json record = where_record();
  int accepted = 0;
  for (int round = 0; round < rounds(20'000); ++round) {
    std::string text;
    for (uint64_t left = 1 + random.below(7); left > 0; --left) text += pieces[random.below(pieces.size())];
    INFO(text);
    try {
      parse_condition({text});
    } catch (const Error& error) {
      if (error.cause() != Cause::usage) FAIL(error.what());
      continue;
    }
    ++accepted;
    const auto truth = static_cast<int>(truth_for(text, record));
    REQUIRE(static_cast<int>(truth_for("not (" + text + ")", record)) == 2 - truth);
  }
  CHECK(accepted > 500);
}

TEST_CASE("a cell that spells JSON reads as a JSON parser reads it", "[fuzz]") {
  Random random{16};
  for (int round = 0; round < rounds(1000); ++round) {
    const Json value = {{awkward_text(random, 3), Json::array({awkward_text(random, 5), random.uniform(), nullptr})},
                        {"k", Json::array({Json::object(), false, -round})}};
    const std::string text = value.dump(round % 3 - 1, ' ', /*ensure_ascii=*/round % 2 == 0);
    REQUIRE(spelled_collection(text) == value);
    const std::string broken = damaged(text, random);
    const Json read = spelled_collection(broken);
    if (Json::accept(broken)) REQUIRE(read == Json::parse(broken));
  }
  CHECK(is_absent(spelled_collection(std::string(100'000, '[') + "]")));
}

}  // namespace
}  // namespace corpusmill
