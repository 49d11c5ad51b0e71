#if arch(x86_64)
  import _Builtin_intrinsics.intel

  @usableFromInline package enum AVX2Lanes: Lanes {
    @inlinable @inline(__always)
    package static func product(_ a: Words, _ b: Words) -> Words {
      cast(_mm256_mulhrs_epi16(cast(a), cast(b)))
    }

    @inlinable @inline(__always)
    package static func saturatingDifference(_ a: Words, _ b: Words) -> Words {
      cast(_mm256_subs_epi16(cast(a), cast(b)))
    }

    @inlinable @inline(__always)
    package static func min(_ a: Words, _ b: Words) -> Words {
      cast(_mm256_min_epi16(cast(a), cast(b)))
    }

    @inlinable @inline(__always)
    package static func max(_ a: Words, _ b: Words) -> Words {
      cast(_mm256_max_epi16(cast(a), cast(b)))
    }

    @inlinable @inline(__always)
    package static func isZero(_ a: Words) -> Bool {
      _mm256_testz_si256(cast(a), cast(a)) != 0
    }

    @inlinable @inline(__always)
    package static func select(_ mask: Words, _ chosen: Words, else other: Words) -> Words {
      cast(_mm256_blendv_epi8(cast(other), cast(chosen), cast(mask)))
    }

    @inlinable @inline(__always)
    package static func interleave(_ a: Words, _ b: Words) -> (Words, Words) {
      let (low, high) = (_mm256_unpacklo_epi16(cast(a), cast(b)), _mm256_unpackhi_epi16(cast(a), cast(b)))
      return (cast(__m256i(low.x, low.y, high.x, high.y)), cast(__m256i(low.z, low.w, high.z, high.w)))
    }

    @inlinable @inline(__always)
    package static func deinterleave(_ first: Words, _ second: Words) -> (even: Words, odd: Words) {
      let (evens, odds): (Int64, Int64) = (0x0D0C_0908_0504_0100, 0x0F0E_0B0A_0706_0302)
      let order = __m256i(evens, odds, evens, odds)
      let (a, b) = (_mm256_shuffle_epi8(cast(first), order), _mm256_shuffle_epi8(cast(second), order))
      return (cast(inOrder(_mm256_unpacklo_epi64(a, b))), cast(inOrder(_mm256_unpackhi_epi64(a, b))))
    }

    @inlinable @inline(__always)
    package static func narrow(_ first: Ints, _ second: Ints) -> Words {
      cast(inOrder(_mm256_packs_epi32(cast(first), cast(second))))
    }

    @inlinable @inline(__always)
    package static func widen(_ a: Words) -> (Ints, Ints) {
      let all: __m256i = cast(a)
      return (cast(_mm256_cvtepi16_epi32(__m128i(all.x, all.y))), cast(_mm256_cvtepi16_epi32(__m128i(all.z, all.w))))
    }

    @inlinable @inline(__always)
    package static func magnitude(_ a: Ints) -> Ints {
      cast(_mm256_abs_epi32(cast(a)))
    }

    @inlinable @inline(__always)
    package static func runningSum(_ a: Ints) -> Ints {
      let twos = a &+ cast(_mm256_slli_epi64(cast(a), 32))
      let fours =
        twos &+ cast(_mm256_shuffle_epi8(cast(twos), __m256i(-1, 0x0706_0504_0706_0504, -1, 0x0706_0504_0706_0504)))
      let carried = _mm256_permutevar8x32_epi32(cast(fours), cast(Ints(repeating: 3)))
      return fours &+ cast(_mm256_and_si256(carried, __m256i(0, 0, -1, -1)))
    }

    @inlinable @inline(__always)
    package static func pairs(in table: UnsafeRawPointer, at indices: Ints) -> (Ints, Ints) {
      // Plain loads beat the gather instruction on AMD's processors, and on Intel's since its microcode was patched.
      @inline(__always) func pair(_ lane: Int) -> Int64 {
        table.loadUnaligned(fromByteOffset: Int(UInt32(truncatingIfNeeded: indices[lane])) &* 4, as: Int64.self)
      }
      let a: Ints = cast(__m256i(pair(0), pair(1), pair(4), pair(5)))
      let b: Ints = cast(__m256i(pair(2), pair(3), pair(6), pair(7)))
      return (
        Ints(a[0], a[2], b[0], b[2], a[4], a[6], b[4], b[6]), Ints(a[1], a[3], b[1], b[3], a[5], a[7], b[5], b[7])
      )
    }

    @inlinable @inline(__always)
    package static func min(_ a: Floats, _ b: Floats) -> Floats {
      _mm256_min_ps(a, b)
    }

    @inlinable @inline(__always)
    package static func max(_ a: Floats, _ b: Floats) -> Floats {
      _mm256_max_ps(a, b)
    }

    @inlinable @inline(__always)
    package static func floor(_ a: Floats) -> Floats {
      a.rounded(.down)
    }

    @inlinable @inline(__always)
    package static func squareRoot(_ a: Floats) -> Floats {
      _mm256_sqrt_ps(a)
    }

    @inlinable @inline(__always)
    package static func less(_ a: Floats, _ b: Floats) -> Ints {
      cast(a .< b)
    }

    @inlinable @inline(__always)
    package static func select(_ mask: Ints, _ chosen: Floats, else other: Floats) -> Floats {
      _mm256_blendv_ps(other, chosen, cast(mask))
    }

    @inlinable @inline(__always)
    package static func rounded(_ a: Floats) -> Ints {
      cast(_mm256_cvtps_epi32(a))
    }

    @inlinable @inline(__always)
    package static func floats(_ a: Ints) -> Floats {
      _mm256_cvtepi32_ps(cast(a))
    }

    @inlinable @inline(__always)
    package static func truncated(_ value: Float) -> Int32 {
      _mm_cvttss_si32(__m128(repeating: value))
    }

    @inlinable @inline(__always)
    static func cast<From, To>(_ value: From) -> To { unsafeBitCast(value, to: To.self) }

    /// Undoes the shuffle left by instructions that work on each 128-bit half alone.
    @inlinable @inline(__always)
    static func inOrder(_ a: __m256i) -> __m256i { _mm256_permutevar8x32_epi32(a, cast(Ints(0, 1, 4, 5, 2, 3, 6, 7))) }
  }
#endif
