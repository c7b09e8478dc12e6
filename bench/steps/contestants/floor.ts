import { type Message, streamReply } from "../bare-client";
import { compete } from "../contestant";
import { type Agent, stepsOf } from "../workloads";

compete((workload, modelUrl) => {
  const steps = stepsOf(workload);
  return async (question, onText) => {
    const history: Message[] = [{ role: "user", content: question }];

    async function ask({ instruction }: Agent): Promise<Message> {
      let content = "";
      for await (const text of streamReply(modelUrl, [
        { role: "system", content: instruction },
        ...history,
      ])) {
        onText(text);
        content += text;
      }
      return { role: "assistant", content };
    }

    if (workload.shape === "parallel") history.push(...(await Promise.all(steps.map(ask))));
    else for (const agent of steps) history.push(await ask(agent));
  };
});
