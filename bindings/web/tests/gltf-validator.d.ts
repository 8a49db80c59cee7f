declare module "gltf-validator" {
  export function validateBytes(bytes: Uint8Array): Promise<{
    issues: { numErrors: number; messages: unknown[] };
    info: { totalTriangleCount: number };
  }>;
}
