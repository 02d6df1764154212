#include "curation/filter.h"
#include "curation/met_once.h"
#include "curation/urls/block_list.h"

namespace corpusmill {
namespace {

class UrlFilter final : public Filter {
 public:
  UrlFilter(const BlockUrls& settings, const FilterContext& context)
      : domain_(context.ledger.reason("block-urls.domain", "from a blocked domain")),
        url_(context.ledger.reason("block-urls.url", "with a blocked URL")),
        without_url_(&context.ledger.counter("without_url", "records without a URL for --block-urls to check")),
        with_url_({&context.ledger.requirement(fmt::format(
            "--block-urls: no record that it saw has a URL in the field {}. Name the right one, as in --set "
            "filter.url_field=metadata.url",
            settings.url_field.empty() ? "url or u" : settings.url_field))}) {
    for (const std::string& name : settings.url_fields()) {
      fields_.push_back(context.reading.fields.add(FieldPath::dotted(name)));
    }
    std::vector<fs::path> files;
    for (const Source& file : context.files(BlockUrls::kListsKey)) files.emplace_back(file.path);
    list_ = std::make_shared<BlockList>(files);
  }

  Finding apply(Candidate& candidate) override {
    if (!find_address(*candidate.document)) {
      ++*without_url_;
      return {};
    }
    with_url_.meet();
    if (const std::string_view domain = list_->listed_domain(address_); !domain.empty()) return listed(domain_, domain);
    const std::string_view prefix = list_->listed_prefix(address_);
    return prefix.empty() ? Finding{} : listed(url_, prefix);
  }

 private:
  bool find_address(const Document& document) {
    return std::ranges::any_of(fields_, [&](size_t field) {
      const Json& url = document.field(field);
      if (!url.is_string()) return false;
      address_.assign(url.get_ref<const std::string&>());
      return !address_.host().empty();
    });
  }

  Finding listed(const Reason* reason, std::string_view entry) {
    detail_.assign(entry).append(" is listed");
    return {.reason = reason, .detail = detail_};
  }

  const Reason* domain_;
  const Reason* url_;
  std::atomic<uint64_t>* without_url_;
  MetOnce with_url_;
  std::vector<size_t> fields_;
  std::shared_ptr<const BlockList> list_;
  Address address_;
  std::string detail_;
};

}  // namespace

template <>
FilterFactory make_filter(const BlockUrls& settings, const FilterContext& context) {
  return [model = UrlFilter(settings, context)] { return std::make_unique<UrlFilter>(model); };
}

}  // namespace corpusmill
