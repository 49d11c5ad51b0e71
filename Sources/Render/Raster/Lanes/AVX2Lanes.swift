#if arch(x86_64) && !PORTABLE
  import _Builtin_intrinsics.intel

  /// Clang's `_m_prefetch` is declared to have no effect, so Swift drops every call to it.
  @usableFromInline @_silgen_name("llvm.prefetch.p0")
  func llvmPrefetch(_ address: UnsafeRawPointer, isWrite: Int32, locality: Int32, isData: Int32)

  @usableFromInline package enum AVX2Lanes: Lanes {
    @inlinable @inline(__always)
    package static func product(_ a: Words, _ b: Words) -> Words {
      cast(_mm256_mulhrs_epi16(cast(a), cast(b)))
    }

    @inlinable @inline(__always)
    package static func saturatingSum(_ a: Words, _ b: Words) -> Words {
      cast(_mm256_adds_epi16(cast(a), cast(b)))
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
      let low = _mm256_unpacklo_epi16(cast(a), cast(b))
      let high = _mm256_unpackhi_epi16(cast(a), cast(b))
      return (cast(__m256i(low.x, low.y, high.x, high.y)), cast(__m256i(low.z, low.w, high.z, high.w)))
    }

    @inlinable @inline(__always)
    package static func interleaveHalves(_ a: Words, _ b: Words) -> (Words, Words) {
      (cast(_mm256_unpacklo_epi16(cast(a), cast(b))), cast(_mm256_unpackhi_epi16(cast(a), cast(b))))
    }

    @inlinable @inline(__always)
    package static func deinterleave(_ first: Words, _ second: Words) -> (even: Words, odd: Words) {
      let evens: Int64 = 0x0D0C_0908_0504_0100
      let odds: Int64 = 0x0F0E_0B0A_0706_0302
      let order = __m256i(evens, odds, evens, odds)
      let a = _mm256_shuffle_epi8(cast(first), order)
      let b = _mm256_shuffle_epi8(cast(second), order)
      return (cast(inOrder(_mm256_unpacklo_epi64(a, b))), cast(inOrder(_mm256_unpackhi_epi64(a, b))))
    }

    @inlinable @inline(__always)
    package static func bytes(_ red: Words, _ green: Words, _ blue: Words, _ alpha: Words) -> (Words, Words) {
      let even = _mm256_packus_epi16(cast(red), cast(blue))
      let odd = _mm256_packus_epi16(cast(green), cast(alpha))
      return interleave(cast(_mm256_unpacklo_epi8(even, odd)), cast(_mm256_unpackhi_epi8(even, odd)))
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
    package static func gather(from table: UnsafeRawPointer, at first: Ints, _ second: Ints) -> (
      Words, Words, Words, Words
    ) {
      // Plain loads beat the gather instruction on AMD's processors, and on Intel's since its microcode was patched.
      @inline(__always) func load(_ index: Int32) -> Int64 {
        table.loadUnaligned(fromByteOffset: Int(UInt32(truncatingIfNeeded: index)) &* 4, as: Int64.self)
      }
      @inline(__always) func four(from lane: Int) -> (__m256i, __m256i) {
        let even = __m256i(load(first[lane]), load(first[lane + 2]), load(second[lane]), load(second[lane + 2]))
        let odd = __m256i(load(first[lane + 1]), load(first[lane + 3]), load(second[lane + 1]), load(second[lane + 3]))
        let low = _mm256_unpacklo_epi16(even, odd)
        let high = _mm256_unpackhi_epi16(even, odd)
        return (_mm256_unpacklo_epi32(low, high), _mm256_unpackhi_epi32(low, high))
      }
      let a = four(from: 0)
      let b = four(from: 4)
      return (
        cast(_mm256_unpacklo_epi64(a.0, b.0)), cast(_mm256_unpackhi_epi64(a.0, b.0)),
        cast(_mm256_unpacklo_epi64(a.1, b.1)), cast(_mm256_unpackhi_epi64(a.1, b.1))
      )
    }

    @inlinable @inline(__always)
    package static func gatherNeighbours(from pixels: UnsafeRawPointer, at first: Ints, _ second: Ints) -> (
      Words, Words, Words, Words
    ) {
      @inline(__always) func load(_ index: Int32) -> Int64 {
        pixels.loadUnaligned(fromByteOffset: Int(UInt32(truncatingIfNeeded: index)) &* 4, as: Int64.self)
      }
      // Each half of the result holds the red of two places, then their green, blue and alpha.
      @inline(__always) func two(from lane: Int) -> __m256i {
        let low: Int64 = 0x0D09_0501_0C08_0400
        let high: Int64 = 0x0F0B_0703_0E0A_0602
        let pairs = __m256i(load(first[lane]), load(first[lane + 1]), load(second[lane]), load(second[lane + 1]))
        return _mm256_shuffle_epi8(pairs, __m256i(low, high, low, high))
      }
      let a = two(from: 0)
      let b = two(from: 2)
      let c = two(from: 4)
      let d = two(from: 6)
      let warm = (_mm256_unpacklo_epi32(a, b), _mm256_unpacklo_epi32(c, d))
      let cold = (_mm256_unpackhi_epi32(a, b), _mm256_unpackhi_epi32(c, d))
      return (
        cast(_mm256_unpacklo_epi64(warm.0, warm.1)), cast(_mm256_unpackhi_epi64(warm.0, warm.1)),
        cast(_mm256_unpacklo_epi64(cold.0, cold.1)), cast(_mm256_unpackhi_epi64(cold.0, cold.1))
      )
    }

    @inlinable @inline(__always)
    package static func negatedBytes(_ a: Words) -> (low: Words, high: Words) {
      (
        cast(_mm256_maddubs_epi16(cast(a), cast(Words(repeating: 128)))),
        cast(_mm256_maddubs_epi16(cast(a), cast(Words(repeating: .min))))
      )
    }

    @inlinable @inline(__always)
    package static func prefetch(_ address: UnsafeRawPointer) {
      llvmPrefetch(address, isWrite: 0, locality: 3, isData: 1)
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
