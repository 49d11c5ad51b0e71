// The estuary of low-water.yaml. x runs east, y out to sea and z up. From a height of LENS, a unit is a point.
#include <metal_stdlib>
#include <SwiftUI/SwiftUI_Metal.h>
using namespace metal;

constant float3 INK = float3(11, 31, 51) / 255, TEAL = float3(31, 111, 120) / 255, SAND = float3(232, 213, 176) / 255;
constant float3 FOAM = float3(247, 244, 236) / 255, AMBER = float3(255, 178, 62) / 255;
constant float LENS = 1500, HARBOUR = 2500;
constant float2 HALF = float2(960, 540);
constant int NOTES = 7, BOATS = 4, LAMPS = 11;
constexpr sampler smooth(filter::linear, address::clamp_to_zero);

struct Shot { float t, north, height, tilt, tide, spell, stave, afloat, marble, title; };
struct Boat { float2 at; float heading; float2 drift; float swing; };
struct Note { float x, line, lands; };
struct Corner { float4 position [[position]]; float2 uv; float4 data; };

float ease(float a, float b, float x) { return smoothstep(0.0, 1.0, saturate((x - a) / (b - a))); }
float cut(float d, float soft) { return saturate(0.5 + d / soft); }
float hash(float2 p) { float3 q = fract(p.xyx * 0.1031); q += dot(q, q.yzx + 33.33); return fract((q.x + q.y) * q.z); }
float noise(float2 p) {
  float2 i = floor(p), f = p - i; f = f * f * (3 - 2 * f);
  return mix(mix(hash(i), hash(i + float2(1, 0)), f.x), mix(hash(i + float2(0, 1)), hash(i + 1), f.x), f.y);
}
float2 turn(float2 p, float a) { float c = cos(a), s = sin(a); return float2(c * p.x - s * p.y, s * p.x + c * p.y); }
// One cut of the gouge for each unit of v, which settles to its mean where the cuts are finer than a pixel.
float gouge(float v, float width, float pixel) {
  width = saturate(width);
  return mix(cut(width / 2 - abs(fract(v) - 0.5), pixel) * saturate(width / pixel), width, ease(0.25, 0.6, pixel));
}
float4 plate(texture2d<float> t, float2 p) { return t.sample(smooth, 0.5 + p * float2(0.5, -0.5) / HALF, level(0)); }
float2 quad(uint v) { return float2(v & 1, v >> 1) * 2 - 1; }
float4 project(float3 p, Shot s) {
  float3 d = p - float3(0, s.north, s.height);
  float2 v = turn(d.yz, -s.tilt);
  return float4(float2(d.x, v.x) * LENS / HALF, -v.y - 20, -v.y);
}
float3 aboard(float3 p, Boat b, Shot s) {
  float lift = ease(100, -500, s.tide - b.at.y) * step(20.0, s.t), bob = sin(s.t * 1.7 + b.at.x);
  p.yz = turn(p.yz, mix(0.13 * sin(b.at.x), 0.05 * bob, lift));
  p.xy = turn(p.xy, b.heading + b.swing * (0.6 * lift + 0.4 * s.afloat) + 0.05 * lift * bob);
  return p + float3(b.at + b.drift * s.afloat, lift * (14 + 6 * bob));
}
float3 cord(float u, constant Boat *boats, Shot s) {
  int i = min(int(u), BOATS - 2); float f = u - i;
  float3 top = float3(20, 0, 370), p = mix(aboard(top, boats[i], s), aboard(top, boats[i + 1], s), f);
  return p + f * (1 - f) * float3(0, 50 * sin(s.t * 1.5 + i), -380);
}
float staveLine(float line) { return 480 + line * (105 + 11 * line); }
float2 marbled(float2 p, float k) {
  for (int i = 0; i < 4; i++) {
    float2 c = float2(i * 400 - 600, i % 2 ? 40 : 230), d = p - c;
    float r = 1 / (1 + dot(d, d) / 90000);
    p = c + turn(d, k * (i % 2 ? -4.5 : 4.5) * r * r);
  }
  return p;
}

// Each boat's place and direction is worked out here, once, and not for every pixel.
struct Sheet { float4 position [[position]]; float2 uv; float4 a [[flat]], b [[flat]], c [[flat]], d [[flat]]; };
float4 keel(Boat b, Shot s) { float2 at = aboard(float3(0), b, s).xy; return float4(at, aboard(float3(1, 0, 0), b, s).xy - at); }
vertex Sheet sheet(uint v [[vertex_id]], constant Shot &s, constant Boat *boats) {
  return {float4(quad(v), 0, 1), quad(v) * HALF, keel(boats[0], s), keel(boats[1], s), keel(boats[2], s), keel(boats[3], s)};
}

float3 sky(float2 p, float up, float t) {
  float v = (up + 26 * noise(float2(p.x / 420 + t * 0.08, up / 130)) * saturate(up / 80)) / 13;
  float width = 0.95 * exp(-up / 170) + 0.35 * noise(float2(p.x / 170, floor(v) * 3.1)) - 0.22;
  return mix(INK, TEAL, gouge(v, width, 0.09));
}

fragment float4 estuary(Sheet in [[stage_in]], constant Shot &s, constant Note *notes,
    texture2d<float> opening, texture2d<float> pressed, texture2d<float> title, texture2d<float> mirror) {
  float t = s.t;
  float2 ray = turn(float2(in.uv.y, -LENS), s.tilt);
  if (ray.y > -1) return float4(sky(in.uv, max(ray.y, 0.0), t), 1);
  float px = s.height / -ray.y, py = px * max(1.0, LENS / -ray.y) * 1.2;
  float2 p = float2(in.uv.x * px, s.north + ray.x * px), h = p - float2(0, HARBOUR);

  // Hulls hold the flood back and bend its lines.
  float hull = 1e4, wake = 0;
  if (t > 21) for (int i = 0; i < BOATS; i++) {
    float4 c = i == 0 ? in.a : i == 1 ? in.b : i == 2 ? in.c : in.d;
    float2 d = p - c.xy, along = c.zw;
    float r = length(float2(max(abs(dot(d, along)) - 95, 0.0), d.x * along.y - d.y * along.x)) - 58;
    hull = min(hull, r);
    wake += exp(-max(r, 0.0) / 70);
  }
  float lobes = noise(float2(p.x / 330 + 7, t * 0.35));
  float depth = p.y - s.tide + 150 * (lobes - 0.5) + 42 * abs(sin(p.x / 85 + lobes * 5)) - 190 * wake;
  float swell = 30 * sin(p.x / 260 + p.y / 170 + t * 1.1) + 15 * sin(p.x / 120 - p.y / 210 - t * 0.8) + 20 * sin(p.y / 95 + t * 1.5);
  float3 c = SAND;
  float water = cut(depth, py);

  if (depth < 10) {
    float bend = 120 * noise(p / float2(340, 260)) + 13 * sin(p.x / 58 + p.y / 90);
    float v = (p.y + bend) / 27, grain = noise(float2(p.x / 90, floor(v) * 5.3));
    float field = ease(330, 420, p.y) * ease(1250, 1130, p.y), wet = exp(min(depth, 0.0) / 170);
    float room = ease(0.75, 1.3, length(p / float2(860, 330)));
    c = mix(c, TEAL, 0.25 * cut(wet - 0.35 - 0.2 * grain, 0.02));
    c = mix(c, TEAL, 0.75 * gouge(v, 0.4 * grain - 0.24 + 0.13 * room + 0.25 * wet - 0.3 * field * s.stave + 0.3 * ease(1200, 2000, p.y), py / 27));
    if (p.y < 330) {
      float2 w = p + 5 * (float2(noise(p / 11), noise(p / 13 + 9)) - 0.5);
      float m = plate(pressed, w).a, lit = plate(pressed, w + float2(-5, 7)).a;
      c = mix(c, FOAM, plate(pressed, w + float2(-4, 5)).a);
      float glint = gouge((p.y + swell * 0.4) / 11, 1.8 * noise(float2(p.x / 45 - t * 1.1, p.y / 14)) - 1.3 + 0.35 * sin(p.x / 170 + p.y / 200 - t * 2.4), py / 11);
      c = mix(c, mix(INK, mix(mix(TEAL, INK, 0.35), FOAM, glint), lit), m);
    } else if (p.y < 1250) for (int i = 0; i < 5; i++) {
      float y = staveLine(i) + (1 - s.stave) * (70 - bend + 16 * sin(p.x / 70 + i * 2));
      if (abs(p.y - y) > 70) continue;
      for (int n = 0; n < NOTES; n++) if (notes[n].line == i && t > notes[n].lands) {
        float age = t - notes[n].lands, far = abs(p.x - notes[n].x);
        y += 34 * exp(-age * 1.7 - far / 900) * sin(age * 26 - far / 75) * ease(0, 150, age * 2200 - far);
      }
      float width = (4 + i) * (0.7 + 0.7 * noise(float2(p.x / 60, i * 7)));
      c = mix(c, FOAM, cut(width - abs(p.y - y + 9), py));
      c = mix(c, INK, cut(width - abs(p.y - y), py));
    }
  }

  float pool = 0;
  if (p.y > 1200 && depth < 10) {
    float low = noise(p / float2(400, 170) + 3) + 0.15 * noise(p / 55) + 0.55 * ease(1200, 1450, p.y) - 0.6 * ease(1800, 2250, p.y) * ease(3600, 2900, p.y) - 0.7 * ease(1420, 1200, p.y) - 0.68;
    pool = cut(low, py / 250);
    c = mix(c, FOAM, cut(low + 0.03, py / 250));
    c = mix(c, mix(INK, TEAL, gouge((p.y + swell * 0.15) / 16, 0.45 * noise(p / float2(90, 16)) - 0.08, py / 16)), pool);
  }

  if (depth > -20) {
    float2 m = s.marble > 0.001 ? marbled(h, s.marble) : h;
    float2 q = mix(h, m, 0.45) + float2(0, HARBOUR);
    float flow = t < 20 ? (min(s.tide, 900.0) + 800) * 0.45 : s.tide * 0.3;
    float v = (q.y + swell + 45 * wake - flow) / 19, row = floor(v), pixel = py * (1 + 2 * s.marble) / 19;
    float crest = 0.5 + 0.5 * sin(p.x / 260 + p.y / 170 + t * 1.1 + 2.2), chip = noise(float2(q.x / 120 + t * 0.2, row * 3.7));
    float calm = 1 - 0.75 * s.title * ease(1.15, 0.8, length(h / float2(950, 400)));
    float3 sea = mix(INK, TEAL, gouge(v, (0.4 * crest + 0.45 * chip - 0.16) * calm + 0.9 * exp(-max(depth, 0.0) / 190), pixel));
    sea = mix(sea, FOAM, gouge(v + 0.2, (crest * chip * calm - 0.66) * 0.9, pixel));
    if (t < 10) {
      // Each carved row carries its sliver of moon out to the words, and the ebb combs those into threads.
      float own = hash(float2(row, 4)), k = ease(0, 0.7, s.spell - 0.3 * own), pull = max(s.tide + 800, 0.0);
      float2 w = p + swell * float2(0.12, 0.16);
      w.x += (own - 0.5) * (520 * k * (1 - k) + 90 * ease(0, 1.4, t) * (1 - k) * sin(t * 1.3 + own * 9));
      float comb = noise(float2(p.x / 7 + sin(p.y / 70 + t * 2) * min(pull / 150, 1.6), 3));
      w.y = (w.y + 90 - pull * pull / 3200) / (1 + pull * pull / 130000 * comb * comb) - 90;
      w.x /= mix(0.27, 1.0, k);
      float moon = saturate(0.5 + (190 - length(w * float2(0.27, 1))) / 200);
      float broken = sin(M_PI_F * min(k + 0.09, 1.0)) * 0.62, sliver = noise(float2(w.x / 130 + own * 40, row * 2.3));
      float f = cut(mix(moon, plate(opening, w).a, ease(0.1, 0.9, k)) - 0.5, 0.07) * cut(comb + 0.05 - pull / 1500, 0.1);
      sea = mix(sea, FOAM, f * gouge(v, mix(0.62 + 0.3 * chip, 0.9, k) * saturate((sliver + 0.25 - broken * 1.1) * 4) + pull / 300, pixel));
    }
    if (s.title > 0) {
      float2 w = m + swell * 0.045;
      float4 ink = plate(title, w);
      float grown = cut(s.title * 1.25 - 0.2 - noise(w / float2(260, 16)), 0.04);
      sea = mix(sea, AMBER, ink.r * grown * gouge(v, 0.93 + 0.3 * chip, pixel));
      float shine = cut(ease(25.6, 26.7, t) * 1.1 - hash(float2(row, 2)), 0.05);
      float moon = plate(title, w + float2(5 * sin(row * 2.1 + t * 1.4), 0)).g;
      sea = mix(sea, mix(AMBER, FOAM, shine), moon * grown * gouge(v, 0.62 + 0.3 * chip, pixel));
    }
    if (depth < 330) {
      float2 w = float2(p.x, depth * 1.5 + s.tide * 0.4);
      w += 26 * float2(noise(w / 50 + t * 0.3), noise(w / 44 + 5));
      float2 cell = floor(w / 52), f = w / 52 - cell;
      float a = 9, b = 9;
      for (int i = 0; i < 9; i++) {
        float2 o = float2(i % 3 - 1, i / 3 - 1);
        float r = hash(cell + o), d = length(o + float2(r, fract(r * 37)) - f);
        b = min(b, max(a, d)); a = min(a, d);
      }
      float lace = (b - a) * 0.7 + 0.25 * (0.6 - a) - 0.5 * exp(-max(depth, 0.0) / 60) + depth / 1500 * (1.6 - lobes) - 0.06;
      sea = mix(sea, FOAM, max(cut(-lace, py / 45), cut(11 - depth, py)));
    }
    if (t > 21) sea = mix(sea, FOAM, gouge(hull / 17 - t * 0.8, (0.5 - hull / 90) * (0.3 + chip), 0.08));
    c = mix(c, INK, 0.6 * cut(depth + 6, py));
    c = mix(c, sea, water);
  }

  if (t > 13 && t < 26.5 && max(pool, water) > 0) {
    float2 w = (s.marble > 0.001 ? marbled(in.uv, s.marble * water) : in.uv) + float2(5 * (1 - s.marble) * sin(in.uv.y / 3.1 + t * 4 + swell / 9), 0);
    float4 r = plate(mirror, w);
    r = mix(r, float4(AMBER, 1) * cut(r.r - 0.55, 0.2), ease(23.5, 24.1, t)) * max(pool, water);
    c = c * (1 - r.a) + r.rgb;
  }
  return float4(c, 1);
}

// A clinker hull of 12 by 9 panels, of which the last row is the deck.
vertex Corner hull(uint v [[vertex_id]], uint i [[instance_id]], constant Shot &s, constant Boat *boats, constant float &side) {
  int panel = i % 108;
  float2 g = float2(panel % 12, panel / 12) + quad(v) * 0.5 + 0.5;
  float u = g.x / 6 - 1, beam = 60 * (1 - pow(abs(u), 2.4) * (u > 0 ? 1 : 0.55)), a = min(g.y, 8.0) / 8 * M_PI_F;
  bool deck = panel >= 96;
  float across = deck ? quad(v).y : cos(a), rise = deck ? 1 : 1 - sin(a);
  float3 p = aboard(float3(u * (125 + 35 * rise), across * beam, rise * (58 + 20 * u * u + 8 * u)), boats[i / 108], s);
  p.z *= side < 0 ? -ease(0.4, 1.2, s.tilt) : 1;
  return {s.t < 10 || (side < 0 && s.t > 24) ? float4(0) : project(p, s), float2(u, deck ? across : rise), float4(deck)};
}
fragment float4 planks(Corner in [[stage_in]]) {
  float wear = noise(in.uv * float2(7, 9));
  if (in.data.x < 0.5) return float4(mix(mix(INK, TEAL, gouge(in.uv.y * 5, 0.1 + 0.4 * wear, 0.1)), FOAM, cut(in.uv.y - 0.88, 0.03)), 1);
  float3 c = mix(INK, TEAL, gouge(in.uv.y * 4, 0.3 + 0.4 * wear, 0.12));
  c = mix(c, SAND, max(gouge(in.uv.x * 1.9 + 0.25, 0.17, 0.02), cut(max(abs(in.uv.y) - 0.8, -in.uv.x * 3 - 2.85), 0.03)));
  return float4(c, 1);
}

// Three spars a boat, then the lantern cord in short lengths.
vertex Corner rigging(uint v [[vertex_id]], uint i [[instance_id]], constant Shot &s, constant Boat *boats, constant float &side) {
  float3 a, b; float width = 1.1;
  if (i < BOATS * 3) {
    a = aboard(float3(20, 0, 390), boats[i / 3], s);
    b = aboard(i % 3 == 0 ? float3(20, 0, 55) : float3(i % 3 == 1 ? 158 : -158, 0, 78), boats[i / 3], s);
    if (i % 3 == 0) width = 4;
  } else { a = cord((i - BOATS * 3) / 12.0, boats, s); b = cord((i - BOATS * 3 + 1) / 12.0, boats, s); }
  a.z *= side; b.z *= side;
  float4 A = project(a, s), B = project(b, s), p = v & 1 ? B : A;
  float2 d = normalize((B.xy / B.w - A.xy / A.w) * HALF + 1e-4);
  p.xy += float2(-d.y, d.x) * quad(v).y * width * LENS / HALF;
  return {s.t < 10 || (side < 0 && s.t > 22.8) ? float4(0) : p, float2(0), float4(side < 0 ? TEAL : SAND, 1)};
}
fragment float4 inked(Corner in [[stage_in]]) { return in.data; }

float3 flight(uint i, float t, Note n, float3 spot, float3 lamp, float down) {
  float a = hash(float2(i, 1)), b = hash(float2(i, 2)), c = hash(float2(i, 3));
  float3 p = float3(n.x, staveLine(n.line), 52);
  float away = saturate((n.lands - t) / 1.4), age = max(t - n.lands, 0.0);
  p += float3(-1100 * away * away, 200 * away, 620 * away * away - 12 * exp(-age * 4) * sin(age * 20));
  float u = a * 2 - 1, r = sqrt(b * (1 - u * u)), twist = u * 2.6 + t * 2.1;
  float2 ribbon = turn(float2(cos(c * 6.283) * 230, sin(c * 6.283) * 45) * r, twist);
  float3 flock = float3(620 * sin(u * 1.9 + (t - 16.7) * 0.9), 2500 + ribbon.y + 200 * u, 560 + ribbon.x + 120 * sin(u * 3.6 - t * 2));
  p = mix(p, flock, ease(15.3, 16.7, t - 0.35 * b));
  p = mix(p, spot + 2 * sin(t * 5 + float3(a, b, c) * 40), ease(17.6, 18.35, t - 0.2 * a));
  return mix(p, lamp, down) + sin(down * M_PI_F) * float3(70 * sin(a * 20), 0, -30);
}

vertex Corner bird(uint v [[vertex_id]], uint i [[instance_id]], constant Shot &s, constant Boat *boats, constant Note *notes,
    constant float &side, texture2d<float> fiddle) {
  float t = s.t;
  int lamps = (BOATS - 1) * LAMPS, slot = i % lamps;
  if (t < 10 || (i >= NOTES && t < 15.3) || (i >= lamps && t > 21.5)) return {float4(0), float2(0), float4(0)};
  float2 spot = 0;
  if (t > 17.5 && t < 21.5) for (int k = 0; k < 200; k++) {
    spot = float2(hash(float2(i, k * 2 + 11)), hash(float2(k * 2 + 12, i + 977)));
    if (fiddle.sample(smooth, spot, level(0)).a > 0.5) break;
  }
  float2 f = turn((spot - 0.5) * float2(1300, -490), 0.14);
  if (i >= lamps) slot = min(int(spot.x * 1.5 * lamps), lamps - 1 - int(i % 6));
  float along = (slot / LAMPS) + (slot % LAMPS + 1.0) / (LAMPS + 1), due = 19.1 + 0.27 * along + (i < lamps ? 0.3 : 0.45 * hash(float2(i, 8)));
  float down = ease(due, due + 0.85, t), lit = ease(due + 0.4, due + 1, t);
  float3 p = flight(i, t, notes[i % NOTES], float3(f.x, 2400, 680 + f.y), cord(along, boats, s) - float3(0, 0, 17), down);
  float flying = max(ease(0.1, -0.2, t - notes[i % NOTES].lands), ease(15.2, 15.4, t));
  float small = ease(15.3, 16.4, t), size = mix(84.0, 14.0, small);
  size *= 1 - 0.2 * ease(17.6, 18.4, t) * (1 - down);
  size = i < lamps ? mix(size, 42.0, down) : size * (1 - lit * lit);
  if (i >= NOTES) size *= ease(15.4, 16.0, t - 0.4 * hash(float2(i, 2)));
  p.z *= side;
  float4 at = project(p, s);
  float2 reach = float2(size);
  if (side < 0) { reach.y *= -1 - 0.7 * lit; reach *= float2(1 + 0.4 * ease(23.6, 25, t), 1 + 9 * ease(23.6, 25, t)) * float2(1 - ease(25.1, 26.2, t), 1); }
  at.xy += quad(v) * reach * LENS / HALF;
  return {at, quad(v), float4(flying * sin(t * 21 + i * 2.3), flying, lit, ease(15.7, 16.3, t))};
}
float stroke(float2 p, float2 a, float2 b, float from, float to) {
  float k = saturate(dot(p - a, b - a) / dot(b - a, b - a));
  return length(p - mix(a, b, k)) - mix(from, to, k);
}
// An oystercatcher, whose wings fold in and whose body rounds out into a paper lantern.
fragment float4 plumage(Corner in [[stage_in]]) {
  float2 p = in.uv;
  float beat = in.data.x, flying = in.data.y, lit = in.data.z, far = in.data.w, soft = mix(0.02, 0.07, far);
  float2 head = mix(float2(0.32, 0.34), float2(0.45, 0.12), flying), elbow = float2(0.1, 0.42 * beat + 0.1) * flying;
  float body = min(stroke(p, float2(0.06, -0.03), float2(-0.68, -0.02), 0.28, 0.02), stroke(p, float2(0.16, 0.05), head, 0.19, 0.13));
  float wing = min(stroke(p, 0, elbow, 0.2, 0.15), stroke(p, elbow, float2(-0.4, 0.9 * beat) * flying - 0.01, 0.15, 0.01));
  float bill = stroke(p, head, head + float2(0.5, -0.13), 0.045, 0.012);
  float2 hip = float2(0.05 * sign(p.x), -0.25);
  float legs = stroke(p, hip, mix(float2(hip.x * 2, -0.63), float2(-0.4, -0.2), flying), 0.02, 0.016);
  float d = mix(min(min(body, wing), min(bill, legs)), length(p * float2(1.15, 1)) - 0.36, lit);
  float3 c = mix(INK, FOAM, max(cut(-0.08 - p.y + 0.12 * p.x, soft) * cut(-body - 0.03, soft), cut(0.028 - length(p - head - 0.02), soft)));
  c = mix(c, FOAM, cut(d, soft));
  c = mix(mix(c, FOAM, far), AMBER, cut(lit * 0.9 - length(p) - 0.05, soft));
  c = mix(c, FOAM, lit * cut(0.13 - length(p * float2(1.4, 1)), soft));
  c = mix(c, INK, lit * cut(abs(p.y) - 0.3, soft));
  float a = cut(0.022 * (1 - far) - d, soft), r = length(p);
  float glow = lit * lit * (0.45 * pow(saturate(1 - r), 1.3) + 0.7 * gouge(atan2(p.y, p.x) * 12 / 6.283, 0.9 * (0.75 - r), 0.2) * cut(r - 0.45, soft));
  return float4(c, 1) * a + float4(AMBER, 1) * glow * (1 - a);
}

// The press: the red ink lands a little off, and the paper shows through.
[[stitchable]] half4 press(float2 p, SwiftUI::Layer layer, float slip) {
  float tooth = noise(p / 2.1), patch = noise(p / 90);
  float2 q = clamp(p + (tooth - 0.5) * 1.3, float2(4), HALF * 2 - 4);
  float3 c = mix(float3(layer.sample(q).rgb), float3(layer.sample(q + slip * float2(1, 0.7)).rgb), float3(0.6, 0.1, 0));
  return half4(half3(mix(c * (0.95 + 0.07 * hash(floor(p))), SAND, 0.3 * ease(0.8, 1, tooth + 0.1 * patch - 0.05))), 1);
}
