import type { Message } from "./bare-client";
import { compete } from "./contestant";
import { type Agent, stepsOf } from "./workloads";

type Call = (modelUrl: string, messages: Message[], onText: (text: string) => void) => Promise<void>;

/** Competes with nothing around the model calls but a loop. */
export function competeWithCalls(call: Call): void {
  compete((workload, modelUrl) => {
    const steps = stepsOf(workload);
    return async (question, onText) => {
      const history: Message[] = [{ role: "user", content: question }];

      async function ask({ instruction }: Agent): Promise<Message> {
        let content = "";
        await call(modelUrl, [{ role: "system", content: instruction }, ...history], (text) => {
          onText(text);
          content += text;
        });
        return { role: "assistant", content };
      }

      if (workload.shape === "parallel") history.push(...(await Promise.all(steps.map(ask))));
      else for (const agent of steps) history.push(await ask(agent));
    };
  });
}
