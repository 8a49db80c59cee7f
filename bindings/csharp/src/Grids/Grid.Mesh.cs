using static Quadrille.Arguments;
using static Quadrille.Native;

namespace Quadrille
{
    // A mesh as a grid of one chunk.
    public unsafe partial class Grid
    {
        /// <summary>
        /// A mesh as it is now, as a grid of one chunk, in constant time. Its points are the mesh's own, whatever
        /// origin a call names, and its ids are those of <see cref="Mesh.IdOfCell"/> and <see cref="Mesh.IdOfVertex"/>.
        /// </summary>
        public Grid(Mesh mesh) : this(NotNull(mesh, nameof(mesh)), null) => Take(mesh);

        internal void Take(Mesh mesh)
        {
            using var source = mesh.Read();
            qd_grid* made;
            Own(qd_mesh_grid(source, &made), made);
        }
    }

    public sealed partial class Mesh
    {
        /// <summary>
        /// The grid that answers this mesh's queries, for a caller that is reading the mesh. A change empties it, so
        /// that the mesh is not copied, and the next query fills the same object again.
        /// </summary>
        internal Grid AsGrid()
        {
            lock (Handle)
            {
                var grid = (Grid)(Handle.Companion ??= new Grid(this, null));
                if (grid.Handle.IsInvalid) grid.Take(this);
                grid.Axes = Axes;
                return grid;
            }
        }
    }
}
