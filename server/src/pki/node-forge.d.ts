// The package's types describe only its entry point, which would load all of it.
declare module "node-forge/lib/forge" {
  import forge from "node-forge";
  export default forge;
}
declare module "node-forge/lib/pkcs12";
