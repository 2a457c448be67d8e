// Confirms a first gap by a second method, which shares no code with make24. It is exact.
//
//   confirm all|any|countdown GAP CARD...
//
// Every integer below GAP must be made: by whole steps, or else by the search. For GAP the search
// must fail. It undoes last steps until so few cards are left that their table is there.
//
// The cards are positive, so no step need be negative: |a - b| stands for both differences.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <vector>

using Word = unsigned __int128;
using Hand = std::vector<uint64_t>;  // ascending

struct Fraction {
    Word p, q;
    bool operator==(const Fraction& other) const { return p == other.p && q == other.q; }
};

template <class T> T gcd(T a, T b) {
    while (b != 0) {
        if (sizeof(T) > 8 && Word(a | b) >> 64 == 0) return gcd<uint64_t>(a, b);
        a %= b;
        std::swap(a, b);
    }
    return a;
}

static bool naturals_only;

// Visits the results of two values. Undoing a step has the same five.
template <class Visit> bool any_result(Fraction a, Fraction b, Visit visit) {
    Word ps = a.p * b.q, rq = b.p * a.q, qs = a.q * b.q;
    for (Fraction own : {Fraction{ps, rq}, {rq, ps}, {ps > rq ? ps - rq : rq - ps, qs}, {ps + rq, qs},
                         {a.p * b.p, qs}}) {
        if (own.q == 0) continue;
        Word common = gcd(own.p, own.q);
        if (common != 1) own = {own.p / common, own.q / common};
        if (naturals_only && (own.p == 0 || own.q != 1)) continue;
        if (visit(own)) return true;
    }
    return false;
}

struct Table {
    std::vector<Fraction> values;
    std::vector<uint32_t> slots = std::vector<uint32_t>(4);  // a place plus 1, or 0

    size_t slot_of(Fraction value) const {
        Word mixed = value.p * 0x9E3779B97F4A7C15 + value.q * 0xC2B2AE3D27D4EB4F;
        size_t slot = uint64_t(mixed ^ mixed >> 64) * 0xBF58476D1CE4E5B9 >> 32 & (slots.size() - 1);
        while (slots[slot] && !(values[slots[slot] - 1] == value)) slot = (slot + 1) & (slots.size() - 1);
        return slot;
    }
    bool has(Fraction value) const { return slots[slot_of(value)]; }
    void add(Fraction value) {
        uint32_t& slot = slots[slot_of(value)];
        if (slot) return;
        values.push_back(value);
        slot = values.size();
        if (2 * values.size() < slots.size()) return;
        slots.assign(2 * slots.size(), 0);
        for (size_t place = 0; place < values.size(); place++) slots[slot_of(values[place])] = place + 1;
    }
};

// Some of the cards, with all that is known of them.
struct Subset {
    Hand cards;
    std::vector<std::pair<Subset*, Subset*>> splits;  // the smaller part first
    Table exact, dead_ends;
    std::vector<uint32_t> whole;
};

static std::map<Hand, Subset> subsets;

static Subset* subset(const Hand& cards) {
    auto [entry, is_new] = subsets.try_emplace(cards);
    Subset* own = &entry->second;
    if (!is_new) return own;
    own->cards = cards;
    std::map<std::pair<size_t, Hand>, Hand> splits;
    for (uint64_t mask = 1; mask + 1 < uint64_t(1) << cards.size(); mask++) {
        Hand parts[2];
        for (size_t place = 0; place < cards.size(); place++) parts[mask >> place & 1].push_back(cards[place]);
        if (std::pair(parts[0].size(), parts[0]) <= std::pair(parts[1].size(), parts[1]))
            splits[{parts[0].size(), parts[0]}] = parts[1];
    }
    for (auto& [few, many] : splits) own->splits.push_back({subset(few.second), subset(many)});
    return own;
}

static void fill_exact(Subset& own) {
    if (own.cards.size() == 1) own.exact.add({own.cards[0], 1});
    for (auto [few, many] : own.splits)
        for (Fraction a : few->exact.values)
            for (Fraction b : many->exact.values)
                any_result(a, b, [&](Fraction result) { return own.exact.add(result), false; });
}

static void fill_whole(Subset& own, uint64_t cap) {
    std::vector<bool> marks(cap + 1);
    auto mark = [&](uint64_t value) {
        if (value <= cap && value >= naturals_only && !marks[value]) marks[value] = true, own.whole.push_back(value);
    };
    if (own.cards.size() == 1) mark(own.cards[0]);
    for (auto [few, many] : own.splits)
        for (uint32_t a : few->whole)
            for (uint32_t b : many->whole) {
                uint32_t low = std::min(a, b), high = std::max(a, b);
                mark(uint64_t(a) + b), mark(high - low), mark(uint64_t(a) * b);
                if (low != 0 && high % low == 0) mark(high / low);
            }
}

static size_t tabled;

static bool makes(Subset& own, Fraction wanted) {
    if (own.cards.size() <= tabled) return own.exact.has(wanted);
    if (own.dead_ends.has(wanted)) return false;
    for (auto [few, many] : own.splits)
        for (Fraction a : few->exact.values) {
            // A product with 0 makes 0 of anything, and nothing else.
            auto leads = [&, many = many](Fraction b) { return makes(*many, b); };
            if (a.p == 0 ? wanted.p == 0 || leads(wanted) : any_result(wanted, a, leads)) return true;
        }
    own.dead_ends.add(wanted);
    return false;
}

int main(int argc, char** argv) {
    const size_t MOST_VALUES = 12000000;
    auto is_natural = [](char* text) { return atoll(text) > 0 && std::to_string(atoll(text)) == text; };
    std::string mode = argc < 4 || !std::all_of(argv + 2, argv + argc, is_natural) ? "" : argv[1];
    bool uses_all = mode == "all";
    naturals_only = mode == "countdown";
    if (!uses_all && !naturals_only && mode != "any")
        return puts("usage: confirm all|any|countdown GAP CARD..., with integers from 1 up"), 2;
    uint64_t gap = atoll(argv[2]);
    Hand cards;
    // No numerator or denominator is above the product of the heights.
    double height = gap + 1;
    for (int place = 3; place < argc; place++) cards.push_back(atoll(argv[place])), height *= cards.back() + 1;
    if (height > 1e38 || gap >= 1 << 30 || cards.size() > 24) return puts("the numbers are too large"), 2;
    std::sort(cards.begin(), cards.end());

    subset(cards);
    std::vector<std::vector<Subset*>> by_size(cards.size() + 1);
    for (auto& [hand, own] : subsets) by_size[hand.size()].push_back(&own);
    std::vector<Subset*> usable;
    std::vector<bool> is_made(gap + 1);
    for (size_t size = 1, values = 0; size <= cards.size(); size++) {
        if (2 * size <= cards.size() || values < MOST_VALUES) tabled = size;
        for (Subset* own : by_size[size]) {
            if (size == tabled) fill_exact(*own), values += own->exact.values.size();
            fill_whole(*own, 4 * gap);
            if (uses_all && size < cards.size()) continue;
            usable.insert(usable.begin(), own);
            for (uint32_t value : own->whole) if (value <= gap) is_made[value] = true;
        }
    }
    for (uint64_t target = 1; target <= gap; target++) {
        auto makes_it = [&](Subset* own) { return makes(*own, {target, 1}); };
        if ((is_made[target] || std::any_of(usable.begin(), usable.end(), makes_it)) == (target == gap))
            return printf("refuted at %llu\n", (unsigned long long)target), 1;
    }
    puts("confirmed");
}
