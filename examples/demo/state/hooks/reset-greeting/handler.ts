export default function greet({ messages }: { messages: string[] }) {
  messages.push("A fresh start. 새로 시작합니다. 重新开始。");
}
