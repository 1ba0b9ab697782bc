import { readFile } from "node:fs/promises";
import { newRemote } from "@/lib/remote";
import type { CommonOptions } from "@/server/cli/options";
import { READ_ONLY } from "@/server/cli/save";
import { plain, print, printJson } from "@/server/cli/terminal";
import { errnoOf, Failure, refuse } from "@/server/errors";
import { RemoteBook } from "../remote/book";
import { realSetup } from "./setup";

interface AddOptions extends CommonOptions {
  tokenFile?: string;
  passwordFile?: string;
  unencrypted?: boolean;
}

function openBook(options: CommonOptions): RemoteBook {
  if (options.demo) refuse("The demo connects to no gateway.");
  return new RemoteBook(realSetup(options).dataDir);
}

function openToWrite(options: CommonOptions): RemoteBook {
  if (options.readOnly) throw new Failure("read-only", READ_ONLY);
  return openBook(options);
}

/** From a file, since other users of the machine can read a command's arguments. */
async function readSecret(file: string | undefined): Promise<string> {
  if (file === undefined) return "";
  // The name is left out, in case the secret itself was typed in its place.
  return readFile(file, "utf8").catch((error: unknown) =>
    refuse(`The file with the secret cannot be read (${errnoOf(error)}).`),
  );
}

export function list(options: CommonOptions): void {
  const remotes = openBook(options).list();
  if (options.json) {
    printJson({ remotes });
    return;
  }
  if (remotes.length === 0) print("No remote gateway has been added.");
  for (const { name, url, note } of remotes) print(plain([name, url, note].filter(Boolean).join("  ")));
}

export async function add(name: string, url: string, options: AddOptions): Promise<void> {
  const { tokenFile, passwordFile, unencrypted } = options;
  const book = openToWrite(options);
  const secret = await readSecret(tokenFile ?? passwordFile);
  const auth = passwordFile === undefined ? "token" : "password";
  const { data, error } = newRemote.safeParse({ name, url, auth, secret, acceptUnencrypted: unencrypted });
  if (error) refuse(error.issues.map(({ message }) => message).join(" "));
  book.add(data);
  print(`Added ${data.name}. It is in the console's switcher, which also shows whether it connects.`);
}

export function remove(name: string, options: CommonOptions): void {
  openToWrite(options).remove(name);
  print(`Removed ${name}, with its secret and its device key.`);
}
