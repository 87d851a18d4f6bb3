// Its jar has no types.
declare module "htm" {
  const htm: { bind(h: unknown): (strings: readonly string[], ...values: unknown[]) => Markup };
  export default htm;
}
