#nullable enable
using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading;
using static Quadrille.Tests.Assert;

namespace Quadrille.Tests
{
    internal static class Support
    {
        public static T[] Copy<T>(this Lease<T> lease) where T : unmanaged
        {
            using (lease) return lease.Span.ToArray();
        }

        public static int[][] Copy(this CsrLease lease)
        {
            using (lease)
            {
                var rows = new int[lease.Count][];
                for (int row = 0; row < rows.Length; row++) rows[row] = lease[row].ToArray();
                return rows;
            }
        }

        public static Vec3[] Positions(this Mesh mesh)
        {
            var positions = new Vec3[mesh.VertexCount];
            mesh.Fill(positions);
            return positions;
        }

        public static Vec3[] Centers(this Mesh mesh)
        {
            var centers = new Vec3[mesh.CellCount];
            mesh.Centers(centers);
            return centers;
        }

        public static DVec3[] Wide(this Vec3[] points) => Array.ConvertAll(points, point => (DVec3)point);

        public static int[] UpTo(int count) => Enumerable.Range(0, count).ToArray();

        /// <summary>Unit squares, from the origin toward +X and -Y.</summary>
        public static Mesh Squares(int columns, int rows)
        {
            using var grid = RegularGrid.Rectangle(Tiling.Square, columns, rows);
            return grid.Mesh();
        }

        public static double Distance(DVec3 a, DVec3 b) =>
            Math.Sqrt(Math.Pow(a.X - b.X, 2) + Math.Pow(a.Y - b.Y, 2) + Math.Pow(a.Z - b.Z, 2));

        public static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text);

        public static string Text(byte[] bytes) => Encoding.UTF8.GetString(bytes);

        /// <summary>The width and height in the header of a PNG file.</summary>
        public static (int, int) PngSize(byte[] png)
        {
            Equal("PNG", Encoding.ASCII.GetString(png, 1, 3));
            return (png[18] << 8 | png[19], png[22] << 8 | png[23]);
        }

        /// <summary>Lends an empty folder whose name is not ASCII.</summary>
        public static void InFolder(Action<string> use)
        {
            string folder = Path.Combine(Path.GetTempPath(), $"Größe 格子 {Guid.NewGuid()}");
            Directory.CreateDirectory(folder);
            try
            {
                use(folder + "/");
            }
            finally
            {
                Directory.Delete(folder, recursive: true);
            }
        }

        public static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
        }

        /// <summary>
        /// Runs on threads that have ended on return, so no stack keeps what they made from the collector.
        /// </summary>
        public static void OnThreads(int count, Action<int> run)
        {
            Exception? failure = null;
            Thread[] threads = UpTo(count).Select(number => new Thread(() =>
            {
                try
                {
                    run(number);
                }
                catch (Exception thrown)
                {
                    failure = thrown;
                }
            })).ToArray();
            Array.ForEach(threads, thread => thread.Start());
            Array.ForEach(threads, thread => thread.Join());
            if (failure != null) throw new InvalidOperationException("a thread failed", failure);
        }
    }
}
