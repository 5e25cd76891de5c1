// Verifies credentials with Digital Bazaar's libraries, offline.
// Standard input: {credentials: [...], documents: {url: document}}. Output: a verdict for each credential.
import { createRequire } from "node:module";
import process from "node:process";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { resolve } = createRequire(`${process.argv[2]}/`);
/** @param {string} name */
const load = (name) => import(pathToFileURL(resolve(`@digitalbazaar/${name}`)).href);

const { verifyCredential } = await load("vc");
const { DataIntegrityProof } = await load("data-integrity");
const { createVerifyCryptosuite } = await load("eddsa-jcs-2022-cryptosuite");
const { securityLoader } = await load("security-document-loader");

const { credentials, documents } = /** @type {{credentials: object[], documents: object}} */ (
  await json(process.stdin)
);
const loader = securityLoader();
for (const [url, document] of Object.entries(documents)) loader.addStatic(url, document);
const documentLoader = loader.build();

const verdicts = [];
for (const credential of credentials) {
  const suite = new DataIntegrityProof({ cryptosuite: createVerifyCryptosuite() });
  const { verified, error } = await verifyCredential({ credential, suite, documentLoader });
  verdicts.push({ verified, error: (error?.errors ?? [error]).map(String).join("; ") });
}
process.stdout.write(JSON.stringify(verdicts));
