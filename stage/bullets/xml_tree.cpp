#include "stage/bullets/xml_tree.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <memory>

namespace sori::stage {
namespace {

struct XmlReading {
  explicit XmlReading(XML_Parser its_parser) : parser(its_parser) {}

  static XmlReading& of(void* data) { return *static_cast<XmlReading*>(data); }
  int line() const { return static_cast<int>(XML_GetCurrentLineNumber(parser)); }
  void refuse(std::string cause) {
    refusal = std::move(cause);
    XML_StopParser(parser, XML_FALSE);
  }

  XML_Parser parser;
  /// The elements that have not been closed, under one that stands for the document.
  std::vector<XmlElement> open{1};
  int count = 0;
  std::string refusal;
};

void open_element(void* data, const char* name, const char** attributes) {
  XmlReading& reading = XmlReading::of(data);
  XmlElement& element = reading.open.emplace_back(XmlElement{.name = name, .line = reading.line()});
  for (; *attributes != nullptr; attributes += 2) element.attributes[attributes[0]] = attributes[1];
  if (reading.open.size() > kMaxXmlNesting + 1) {
    reading.refuse(fmt::format("elements nest more than {} deep", kMaxXmlNesting));
  } else if (++reading.count > kMaxXmlElements) {
    reading.refuse(fmt::format("the file has more than {} elements", kMaxXmlElements));
  }
}

void close_element(void* data, const char* /*name*/) {
  std::vector<XmlElement>& open = XmlReading::of(data).open;
  open[open.size() - 2].children.push_back(std::move(open.back()));
  open.pop_back();
}

void add_text(void* data, const char* text, int size) { XmlReading::of(data).open.back().text.append(text, size); }

// With a DOCTYPE, expat would pass over these in silence, in case the DTD defines them.
void refuse_entity(void* data, const char* name, int /*is_parameter*/) {
  XmlReading::of(data).refuse(fmt::format("the entity &{}; is not defined", name));
}

}  // namespace

Result<XmlElement> parse_xml(std::string_view bytes, const std::string& file) {
  const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr), XML_ParserFree);
  XmlReading reading(parser.get());
  XML_SetUserData(parser.get(), &reading);
  XML_SetElementHandler(parser.get(), open_element, close_element);
  XML_SetCharacterDataHandler(parser.get(), add_text);
  XML_SetSkippedEntityHandler(parser.get(), refuse_entity);
  if (XML_Parse(parser.get(), bytes.data(), static_cast<int>(bytes.size()), XML_TRUE) == XML_STATUS_OK) {
    return std::move(reading.open[0].children[0]);
  }

  const XML_Error code = XML_GetErrorCode(parser.get());
  std::string cause = reading.refusal.empty() ? fmt::format("broken XML: {}", XML_ErrorString(code)) : reading.refusal;
  if (reading.open.size() > 1 && (code == XML_ERROR_TAG_MISMATCH || code == XML_ERROR_NO_ELEMENTS)) {
    cause = fmt::format("the <{}> of line {} is not closed", reading.open.back().name, reading.open.back().line);
  } else if (code == XML_ERROR_UNKNOWN_ENCODING || code == XML_ERROR_INCORRECT_ENCODING) {
    cause += "; save it as UTF-8";
  }
  return fail(fmt::format("{}:{}: {}", file, reading.line(), cause));
}

}  // namespace sori::stage
