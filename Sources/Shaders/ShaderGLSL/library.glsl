// What GLSL leaves open or rounds loosely, as the IR defines it.
//
// Graphics cards miss quotients and roots by a unit or two in the last place, which moves floor(x / n) at a cell's
// edge and changes a sine hash entirely. One step with an exact remainder puts that right. It needs a fused fma,
// so limit is negative on a device without one; llvmpipe, which is such, rounds them correctly by itself.
float ir_refiningLimit(uint two) {
  precise float a = 1.0 + float(two) / 8192.0;
  precise float square = a * a;
  precise float lost = fma(a, a, -square);
  return lost != 0.0 ? 3.0e38 : -1.0;
}
// NVIDIA's driver always fuses. With no other answer to fall back on, a ray march takes a quarter less time.
#if defined(GL_NV_gpu_shader5) && defined(GL_NV_shader_thread_group)
float ir_divide(float a, float b, float limit) {
  precise float inverse = 1.0 / b, rough = a * inverse, fine = fma(fma(-b, rough, a), inverse, rough);
  return abs(fine) > 0.0 ? fine : rough;
}
float ir_sqrt(float a, float limit) {
  precise float inverse = inversesqrt(a), rough = a * inverse, fine = fma(fma(-rough, rough, a), 0.5 * inverse, rough);
  return isnan(fine) && a >= 0.0 ? a : fine;
}
#else
float ir_divide(float a, float b, float limit) {
  precise float rough = a / b;
  precise float rest = fma(-b, rough, a);
  precise float fine = fma(rest, 1.0 / b, rough);
  precise bool helps = rest != 0.0 && abs(fine) <= limit;
  return helps ? fine : rough;
}
float ir_sqrt(float a, float limit) {
  precise float rough = sqrt(a);
  precise float fine = fma(fma(-rough, rough, a), 0.5 * inversesqrt(a), rough);
  precise bool helps = abs(fine) <= limit;
  return helps ? fine : rough;
}
#endif
uint ir_toInt(float a) {
  return isnan(a) ? 0u : a >= 2147483648.0 ? 0x7fffffffu : uint(int(max(a, -2147483648.0)));
}
uint ir_toUnsigned(float a) { return isnan(a) ? 0u : a >= 4294967296.0 ? 0xffffffffu : uint(max(a, 0.0)); }
uint ir_unsignedDivide(uint a, uint b) { return b == 0u ? 0u : a / max(b, 1u); }
uint ir_unsignedRemainder(uint a, uint b) { return a % max(b, 1u); }
uint ir_flipped(uint a, uint by) { return int(by) < 0 ? 0u - a : a; }
uint ir_intDivide(uint a, uint b) {
  return ir_flipped(ir_unsignedDivide(ir_flipped(a, a), ir_flipped(b, b)), a ^ b);
}
uint ir_intRemainder(uint a, uint b) {
  return ir_flipped(ir_unsignedRemainder(ir_flipped(a, a), ir_flipped(b, b)), a);
}
// After 65,535 turns in all, llvmpipe silently leaves every loop after its first turn.
bool ir_areLoopsCut(uint two) {
  uint turns = 0u;
  for (uint left = two; left != 0u; left >>= 1) turns++;
  return turns != two;
}

