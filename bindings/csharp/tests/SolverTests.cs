using System;
using System.Linq;
using System.Text;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class SolverTests
    {
        private static readonly string[] Sides = { "....", "r.r.", "rr..", "rrr." };

        private static TileRules Roads()
        {
            using var book = new RuleBook();
            foreach (string sides in Sides)
            {
                int[] way = Enumerable.Range(0, 4).Where(side => sides[side] == 'r').ToArray();
                var tile = new TileRule(sides, string.Join(" ", sides.ToCharArray()));
                if (way.Length > 0) tile.Ways = new[] { way };
                book.Add(tile);
            }
            return new TileRules(book);
        }

        private static char Shown(TileRules rules, int variant, int side) =>
            Sides[rules.Variants[variant].Tile][(side + 4 - rules.Variants[variant].Turns) % 4];

        public static void Neighbors_fit_and_wishes_are_heeded()
        {
            using TileRules rules = Roads();
            Equal(("rr.. 1", 11), (rules.Variants[4].Name, rules.Variants.Count));
            using var solver = new Solver(rules, 10, 8, wrapX: true);
            solver.Pin(33, rules.Variant("r.r. 1"));
            solver.Forbid(Enumerable.Range(0, 20).ToArray(), rules.VariantsOf("rrr."));
            solver.Weigh(new[] { 0 }, Enumerable.Range(0, 80).Select(cell => cell == 55 ? 0f : 3f).ToArray());
            solver.SetBorder(Beyond.Label("."));
            solver.SetConnected(true);
            int[] found = solver.Solve(1);
            for (int cell = 0; cell < 80; cell++)
            {
                Equal(Shown(rules, found[cell], 1), Shown(rules, found[(cell / 10 * 10) + ((cell + 1) % 10)], 3));
                Equal(Shown(rules, found[cell], 0), cell < 70 ? Shown(rules, found[cell + 10], 2) : '.');
            }
            True(found[33] == 2 && found[55] != 0 && found.Take(20).All(variant => variant < 7));

            solver.Pin(34, 0);
            Conflict conflict = solver.Solve(1, found)!;
            Equal((Trouble.Impossible, 1), (conflict.Trouble, conflict.Neighbors.Count));
            Same(new[] { 33, 34 }, conflict.Pins);
            Refused(ErrorKind.Invalid, conflict.ToString(), () => solver.Solve(1));
            solver.Release(new[] { 34 });
            True(solver.Solve(1, found) is null);
        }

        public static void A_book_is_read_extended_and_checked()
        {
            using var book = new RuleBook(Encoding.UTF8.GetBytes(
                "<set><tiles><tile name='a'/></tiles><neighbors><neighbor left='a' right='a'/></neighbors></set>"));
            book.Add(new TileRule("foot"));
            book.Add(new TileRule("head"));
            book.Add(new TileRule("lonely") { Symmetry = (0, 0) });
            book.Join("foot", TileRule.Above, "head", TileRule.Below);
            foreach (int side in Enumerable.Range(0, 4))
            {
                book.Pair("foot", side, "a", 0);
                book.Pair("head", side, "a", 0);
            }
            using var rules = new TileRules(book);
            using var solver = new Solver(rules, 5, 5, wrapX: true, wrapY: true, layers: 2);
            Same(new[] { "\"lonely\" is never placed: its side 0 meets no tile" }, solver.Check());
            int[] tiles = solver.Solve(0).Select(variant => rules.Variants[variant].Tile).ToArray();
            True(tiles.Contains(1));
            Same(tiles.Take(25).Select(tile => 2 * tile), tiles.Skip(25));
        }

        public static void An_endless_solver_asks_its_functions_again_when_refreshed()
        {
            using TileRules rules = Roads();
            using var grid = new OrganicGrid(7);
            var cell = new CellId(Chunk.Origin, 20);
            int wanted = 3;
            void Weights(CellId at, int layer, Span<float> factors)
            {
                if (at != cell) return;
                factors.Clear();
                factors[0] = 1e-9f;
                factors[wanted] = 1;
            }
            using var solver = new EndlessSolver(rules, grid, seed: 3, weights: Weights, plain: (at, layer) => 0);
            Equal(3, solver.Variant(cell));
            wanted = 8;
            solver.Refresh(cell);
            Equal(8, solver.Variant(cell));
            wanted = 99;
            solver.Refresh(cell);
            True(Refused(ErrorKind.Callback, "weights", () => solver.Variant(cell)).InnerException != null);
        }

        public static void A_wish_that_cannot_be_met_is_listed_and_is_never_read()
        {
            using TileRules rules = Roads();
            using var grid = new OrganicGrid(7);
            using var solver = new EndlessSolver(rules, grid, seed: 3);
            var cell = new CellId(Chunk.Origin, 20);
            solver.Forbid(cell, Enumerable.Range(0, 11).ToArray());
            Same(new[] { (cell, 0) }, solver.Unmet());
            Refused(ErrorKind.Invalid, "unmet", () => solver.Variant(cell));
            solver.Pin(cell, 3);
            True(solver.Unmet().Length == 0 && solver.Variant(cell) == 3);
        }

        public static void An_endless_solution_forgets_its_edits()
        {
            using TileRules rules = Roads();
            using var grid = new OrganicGrid(7);
            using var solver = new EndlessSolver(rules, grid, seed: 3);
            CellId[] cells = Enumerable.Range(0, 150).Select(index => new CellId(new Chunk(9, -4), index)).ToArray();
            int[] before = new int[150], after = new int[150];
            solver.Variants(cells, before);
            Equal(19, solver.Pin(cells[20], (before[20] + 1) % 11).Length);
            Equal((before[20] + 1) % 11, solver.Variant(cells[20]));
            solver.Release(cells[20]);
            solver.Variants(cells, after);
            Same(before, after);

            using var finite = new Solver(rules, grid);
            True(finite.Solve(0).Distinct().Count() == 11);
        }
    }
}
