#if arch(x86_64) && !PORTABLE
  import FlipbookRaster
  import _Builtin_intrinsics.intel

  extension AVX2Lanes: ShaderLanes {
    @inline(__always) static func ceil(_ a: Floats) -> Floats { a.rounded(.up) }
    @inline(__always) static func truncate(_ a: Floats) -> Floats { a.rounded(.towardZero) }
    @inline(__always) static func roundToEven(_ a: Floats) -> Floats { a.rounded(.toNearestOrEven) }
    @inline(__always) static func lessOrEqual(_ a: Floats, _ b: Floats) -> Ints { ints(bits: a .<= b) }
    @inline(__always) static func equal(_ a: Floats, _ b: Floats) -> Ints { ints(bits: a .== b) }
    @inline(__always) static func ints(_ a: Floats) -> Ints { ints(bits: _mm256_cvttps_epi32(a)) }
    @inline(__always) static func less(_ a: Ints, _ b: Ints) -> Ints { ints(bits: _mm256_cmpgt_epi32(raw(b), raw(a))) }
    @inline(__always) static func equal(_ a: Ints, _ b: Ints) -> Ints { ints(bits: _mm256_cmpeq_epi32(raw(a), raw(b))) }
    @inline(__always) static func min(_ a: Ints, _ b: Ints) -> Ints { ints(bits: _mm256_min_epi32(raw(a), raw(b))) }
    @inline(__always) static func max(_ a: Ints, _ b: Ints) -> Ints { ints(bits: _mm256_max_epi32(raw(a), raw(b))) }

    /// Doubles hold every such quotient closely enough to truncate it.
    @inline(__always) static func quotient(_ a: Ints, _ b: Ints) -> Ints {
      @inline(__always) func half(_ a: __m128i, _ b: __m128i) -> __m128i {
        _mm256_cvttpd_epi32(_mm256_cvtepi32_pd(a) / _mm256_cvtepi32_pd(b))
      }
      let a = raw(a)
      let b = raw(b)
      return ints(bits: __m256i(lowHalf: half(a.lowHalf, b.lowHalf), highHalf: half(a.highHalf, b.highHalf)))
    }

    @inline(__always) static func pairProducts(_ a: Ints, _ b: Ints) -> Ints {
      ints(bits: _mm256_madd_epi16(raw(a), raw(b)))
    }

    // Plain loads, as in `gather`.
    @inline(__always) static func gather(_ table: UnsafeRawPointer, at offsets: Ints, scale: Int) -> Ints {
      @inline(__always) func word(_ lane: Int) -> Int32 {
        table.loadUnaligned(fromByteOffset: Int(UInt32(truncatingIfNeeded: offsets[lane])) &* scale, as: Int32.self)
      }
      return Ints(word(0), word(1), word(2), word(3), word(4), word(5), word(6), word(7))
    }

    @inline(__always) static func overlappingPairs(at address: UnsafeRawPointer) -> Ints {
      let first = _mm256_cvtepu16_epi32(address.loadUnaligned(as: __m128i.self))
      let second = _mm256_cvtepu16_epi32(address.loadUnaligned(fromByteOffset: 2, as: __m128i.self))
      return ints(bits: first | _mm256_slli_epi32(second, 16))
    }

    @inline(__always) private static func raw(_ a: Ints) -> __m256i { unsafeBitCast(a, to: __m256i.self) }
    @inline(__always) private static func ints<Vector>(bits: Vector) -> Ints { unsafeBitCast(bits, to: Ints.self) }
  }
#endif
