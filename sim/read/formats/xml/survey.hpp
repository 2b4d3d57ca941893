#pragma once

#include <memory>

#include "sim/read/formats/xml/entities.hpp"

namespace perksim {

/// Scans an XML file before pugixml sees it, declares its entities, and returns the span of
/// its DOCTYPE, which may be empty. Throws a ParseError past the limits on values and nesting, for
/// what pugixml would ignore in silence, such as a second root, and for tags that do not match,
/// of which pugixml names only one.
TextSpan survey_xml(const std::shared_ptr<const SourceFile>& file, XmlEntities& entities);

}  // namespace perksim
