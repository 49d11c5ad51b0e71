#include <metal_stdlib>
using namespace metal;

kernel void copy(texture2d<half, access::read> source, texture2d<half, access::write> picture,
                 uint2 place [[thread_position_in_grid]]) {
  picture.write(source.read(place), place);
}
