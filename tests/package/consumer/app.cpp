#include <sdfc/sdfc.hpp>

#include <iostream>

int main() {
  const sdfc::Result good = sdfc::compile({"good.sdf", "sphere(1)"});
  const sdfc::Result bad = sdfc::compile({"bad.sdf", "spere(1)"});
  std::cout << good.output << bad.diagnostics.at(0).text;
}
