import type * as vscode from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { RecognisedParams } from "../../server/src/common/protocol";

/** The language server, started on first use. Until then not even the client library is loaded. */
export class Server {
  private starting: Promise<LanguageClient> | undefined;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly onRecognised: (params: RecognisedParams) => void,
  ) {}

  get isStarted(): boolean {
    return this.starting !== undefined;
  }

  start(): Promise<LanguageClient> {
    return (this.starting ??= import("./language-client").then(({ startClient }) =>
      startClient(this.context, this.onRecognised),
    ));
  }

  async request<Result>(method: string, params?: object): Promise<Result> {
    return (await this.start()).sendRequest<Result>(method, params ?? {});
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  async stop(): Promise<void> {
    const { starting } = this;
    this.starting = undefined;
    // One that failed to start has told the user already, and has nothing to stop.
    const client = await starting?.catch(() => undefined);
    await client?.dispose();
  }
}
