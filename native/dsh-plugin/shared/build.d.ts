// What packaging/bundles/dsh-plugin.mjs provides.
declare const BUILD_VERSION: string;
declare const PACKAGE_NAME: string;

declare module "all-features" {
  const loaders: Record<string, () => never>;
  export default loaders;
}

declare module "*.css" {
  const text: string;
  export default text;
}
