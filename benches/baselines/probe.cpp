// Yardstick for the target search: the three-branch meeting of docs/proofs.md, on residues only.
// Usage: probe TARGET CARD...  (positive integers; the target may be P/Q). Prints "yes" or "no".
// It has no exact arithmetic and skips zero, so it bounds the speed; it is not a solver.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <immintrin.h>
#include <vector>
using u32 = uint32_t;
using u64 = uint64_t;
constexpr u64 P = (1ull << 61) - 1;  // identifies a value
constexpr u32 Q = 2147483629;        // fingerprints it, eight to a vector

u64 mulP(u64 a, u64 b) {
  unsigned __int128 x = (unsigned __int128)a * b;
  u64 r = (x & P) + (x >> 61);
  return r >= P ? r - P : r;
}
u64 mulQ(u64 a, u64 b) { return a * b % Q; }
u64 foldP(u64 x) { return std::min(x, P - x); }
u32 foldQ(u32 x) { return std::min(x, Q - x); }

template <class T, class Mul> std::vector<T> invert(const std::vector<T>& v, u64 m, Mul mul) {
  std::vector<T> out(v.size());
  u64 all = 1, inv = 1;
  for (size_t i = 0; i < v.size(); i++) out[i] = all, all = mul(all, v[i] ? v[i] : 1);
  for (u64 e = m - 2; e; e >>= 1, all = mul(all, all))
    if (e & 1) inv = mul(inv, all);
  for (size_t i = v.size(); i--;) out[i] = mul(out[i], inv), inv = mul(inv, v[i] ? v[i] : 1);
  return out;
}

struct Table {
  std::vector<u64> id, idInv;
  std::vector<u32> fp, fpInv;
};
std::vector<Table> tables;

struct IdSet {
  std::vector<u64> slots;
  void reset(size_t n) { slots.assign(size_t(4) << (64 - __builtin_clzll(n)), 0); }
  u64& slot(u64 key) {
    size_t mask = slots.size() - 1, i = key * 0x9E3779B97F4A7C15 >> 32 & mask;
    while (slots[i] && slots[i] != key) i = (i + 1) & mask;
    return slots[i];
  }
} seen;

template <class F> void combine(const Table& a, size_t i, const Table& b, size_t j, F emit) {
  emit((a.id[i] + b.id[j]) % P, (u64(a.fp[i]) + b.fp[j]) % Q);
  emit((a.id[i] + P - b.id[j]) % P, (u64(a.fp[i]) + Q - b.fp[j]) % Q);
  emit(mulP(a.id[i], b.id[j]), mulQ(a.fp[i], b.fp[j]));
  emit(mulP(a.id[i], b.idInv[j]), mulQ(a.fp[i], b.fpInv[j]));
  emit(mulP(a.idInv[i], b.id[j]), mulQ(a.fpInv[i], b.fp[j]));
}

const Table& fork(u32 mask) {
  Table& t = tables[mask];
  if (!t.idInv.empty()) return t;
  size_t pairs = 1;
  for (u32 s = (mask - 1) & mask; s > (mask ^ s); s = (s - 1) & mask)
    pairs += fork(s).id.size() * fork(mask ^ s).id.size();
  seen.reset(2 * pairs);
  for (u32 s = (mask - 1) & mask; s > (mask ^ s); s = (s - 1) & mask) {
    const Table &a = tables[s], &b = tables[mask ^ s];
    for (size_t i = 0; i < a.id.size(); i++)
      for (size_t j = 0; j < b.id.size(); j++)
        combine(a, i, b, j, [&](u64 id, u32 fp) {
          u64& slot = seen.slot(foldP(id));
          if (id && !slot) slot = foldP(id), t.id.push_back(id), t.fp.push_back(fp);
        });
  }
  t.idInv = invert(t.id, P, mulP), t.fpInv = invert(t.fp, Q, mulQ);
  return t;
}

std::vector<u32> filter;
u32 filterMask;
using V = __m256i;
V splat(u32 x) { return _mm256_set1_epi32(x); }
V reduce(V x) { return _mm256_min_epu32(x, _mm256_sub_epi32(x, splat(Q))); }
V times(V x, V by, V byScaled) {  // Shoup: byScaled = by * 2^32 / Q
  V even = _mm256_srli_epi64(_mm256_mul_epu32(x, byScaled), 32);
  V q = _mm256_blend_epi32(even, _mm256_mul_epu32(_mm256_srli_epi64(x, 32), byScaled), 0xAA);
  return reduce(_mm256_sub_epi32(_mm256_mullo_epi32(x, by), _mm256_mullo_epi32(q, splat(Q))));
}
V lookup(V x) {
  x = _mm256_min_epu32(x, _mm256_sub_epi32(splat(Q), x));
  V at = _mm256_srli_epi32(_mm256_and_si256(x, splat(filterMask)), 5);
  V word = _mm256_i32gather_epi32((const int*)filter.data(), at, 4);
  V low = _mm256_srlv_epi32(word, _mm256_and_si256(x, splat(31)));
  return _mm256_and_si256(low, _mm256_srlv_epi32(word, _mm256_srli_epi32(x, 25)));
}

bool meet(const Table& a, const Table& b) {
  bool found = false;
  auto confirm = [&](size_t i, size_t j) {
    combine(a, i, b, j, [&](u64 id, u32) { found |= id && seen.slot(foldP(id)); });
  };
  for (size_t i = 0; i < a.id.size(); i++) {
    V x = splat(a.fp[i]), xs = splat((u64(a.fp[i]) << 32) / Q);
    V r = splat(a.fpInv[i]), rs = splat((u64(a.fpInv[i]) << 32) / Q);
    size_t j = 0;
    for (; j + 8 <= b.id.size(); j += 8) {
      V y = _mm256_loadu_si256((V*)&b.fp[j]);
      V hit = lookup(reduce(_mm256_add_epi32(x, y))) | lookup(_mm256_abs_epi32(_mm256_sub_epi32(x, y))) |
              lookup(times(y, x, xs)) | lookup(times(y, r, rs));
      for (u32 m = _mm256_movemask_ps((__m256)_mm256_slli_epi32(hit, 31)); m; m &= m - 1)
        confirm(i, j + __builtin_ctz(m));
    }
    for (; j < b.id.size(); j++) confirm(i, j);
  }
  return found;
}

int main(int argc, char** argv) {
  int leaves = argc - 1, most = leaves / 2;
  u32 all = (1u << leaves) - 1;
  tables.resize(all + 1);
  for (int i = 0; i < leaves; i++) {
    const char* slash = strchr(argv[i + 1], '/');
    u64 p = atoll(argv[i + 1]), q = slash ? atoll(slash + 1) : 1;
    Table& t = tables[1 << i];
    t.id = {mulP(p, invert(std::vector<u64>{q}, P, mulP)[0])};
    t.fp = {u32(mulQ(p % Q, invert(std::vector<u64>{q % Q}, Q, mulQ)[0]))};
    t.idInv = invert(t.id, P, mulP), t.fpInv = invert(t.fp, Q, mulQ);
  }
  auto size = [](u32 m) { return __builtin_popcount(m); };
  auto before = [&](u32 a, u32 b) { return size(a) != size(b) ? size(a) < size(b) : a < b; };
  for (u32 c = 1; c < all; c++) {
    if (size(c) > most || 3 * size(c) < leaves) continue;
    std::vector<u32> splits;
    for (u32 rest = all ^ c, a = (rest - 1) & rest; a; a = (a - 1) & rest)
      if (before(a, rest ^ a) && before(rest ^ a, c)) splits.push_back(a), fork(a), fork(rest ^ a);
    if (splits.empty()) continue;
    const Table& t = fork(c);
    seen.reset(t.id.size());
    filterMask = std::min(256u << (32 - __builtin_clz(t.id.size())), 1u << 22) - 1;
    filter.assign(filterMask / 32 + 1, 0);
    for (size_t i = 0; i < t.id.size(); i++) {
      seen.slot(foldP(t.id[i])) = foldP(t.id[i]);
      for (u32 x : {foldQ(t.fp[i]), foldQ(t.fpInv[i])})  // with inverses, a/b stands for b/a too
        filter[(x & filterMask) >> 5] |= 1u << (x & 31) | 1u << (x >> 25);
    }
    for (u32 a : splits)
      if (meet(tables[a], tables[all ^ c ^ a])) return puts("yes"), 0;
  }
  puts("no");
}
