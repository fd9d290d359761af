#pragma once
// What the operators that move points do to proxies.

#include "compiler/look/proxy_lists.hpp"

namespace sdfc {

Formula atPoint(const Formula& formula, const Formula& point);

void extrude(Bodies& bodies, const Formula& halfHeight);
void revolve(ProxyBody& body, const Formula& offset);
/// By any other operator with one operand. With `followsBends`, what is bent is split first.
void move(ProxyBody& body, const Shape& shape, bool followsBends);

} // namespace sdfc
