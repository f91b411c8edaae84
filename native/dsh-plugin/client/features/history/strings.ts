import { BridgeError, messageOf } from "../../../shared/errors";
import { defineStrings, language } from "../../strings";

export const t = defineStrings({
  en: {
    cancel: "Cancel",
    edit: "Edit and restart from here",
    editLabel: "Your message",
    editSend: "Edit and restart",
    editNote: "This session is stopped and archived. Changes to files stay.",
    attachments: "Attachments: {count}",
    attachmentsKept: "Attachments kept: {count}",
    deleteMessage: "Delete this message",
    deleteMessageTitle: "Delete this message?",
    deleteMessageNote:
      "A copy of the session without the following takes its place. The original is archived and still holds it all. Other messages, and changes to files, stay as they are.",
    stopsWork: "This session's background jobs and subagents will be stopped.",
    planning: "Finding what goes with it…",
    delete: "Delete",
    calls: "Calls {tools}",
    "kind.user": "Your message",
    "kind.assistant": "Assistant",
    "kind.result": "Tool result",
    "kind.context": "Context added for it",
    "kind.summary": "Compaction summary",
    summaryNote:
      "It may hold the message. The other messages that it stood for return to the model's context.",
    deleteSession: "Permanently delete session",
    deleteSessionTitle: "Permanently delete this session?",
    deleteSessionNote:
      "The session is stopped. Its log, its subagents' logs, and its side conversations and browser tabs are erased. Files in the workspace stay.",
    irreversible: "This is irreversible.",
    deleteForGood: "Delete permanently",
    capabilities: "Model capabilities",
    loading: "Loading…",
    noModels: "This provider has no models.",
    vision: "Vision",
    thinking: "Thinking",
    format: "Thinking format",
    levels: "Thinking levels",
    "choice.inherit": "Inherit",
    "choice.images": "Images",
    "choice.text": "Text only",
    "choice.off": "Off",
    "choice.levels": "Choose levels",
    visionOnly: "DSH sets thinking for this provider as a whole.",
    save: "Save",
    saved: "Saved",
  },
  zh: {
    cancel: "取消",
    edit: "编辑并从此处重新开始",
    editLabel: "你的消息",
    editSend: "编辑并重新开始",
    editNote: "当前会话将停止并归档，文件改动不会撤销。",
    attachments: "附件：{count} 个",
    attachmentsKept: "保留附件：{count} 个",
    deleteMessage: "删除此消息",
    deleteMessageTitle: "删除此消息？",
    deleteMessageNote:
      "将以不含下列内容的副本取代当前会话。原会话会被归档，其中仍保留全部内容。其他消息和文件改动保持不变。",
    stopsWork: "此会话的后台任务和子智能体将被停止。",
    planning: "正在查找需一并删除的内容…",
    delete: "删除",
    calls: "调用 {tools}",
    "kind.user": "你的消息",
    "kind.assistant": "助手",
    "kind.result": "工具结果",
    "kind.context": "随之添加的上下文",
    "kind.summary": "压缩摘要",
    summaryNote: "摘要可能包含此消息。它所概括的其他消息将回到模型的上下文中。",
    deleteSession: "永久删除会话",
    deleteSessionTitle: "永久删除此会话？",
    deleteSessionNote:
      "会话将被停止，其日志、子智能体日志、侧边对话和浏览器标签页都会被清除。工作区中的文件保持不变。",
    irreversible: "此操作不可撤销。",
    deleteForGood: "永久删除",
    capabilities: "模型能力",
    loading: "加载中…",
    noModels: "此提供方没有模型。",
    vision: "视觉",
    thinking: "思考",
    format: "思考参数格式",
    levels: "思考级别",
    "choice.inherit": "继承",
    "choice.images": "支持图片",
    "choice.text": "仅文本",
    "choice.off": "关闭",
    "choice.levels": "选择级别",
    visionOnly: "此提供方的思考设置由 DSH 统一配置。",
    save: "保存",
    saved: "已保存",
  },
});

/** By error code. The host half and the daemon speak English. */
const REFUSALS_IN_CHINESE: Record<string, string> = {
  archived: "此会话已归档，可能刚被另一个页面修改。",
  busy: "此会话正在进行另一项更改。",
  changed: "会话在此期间发生了变化，因此未作改动。请重试。",
  empty: "消息为空。",
  no_level: "请至少选择一个 off 以外的级别，或将思考设为关闭。",
  no_session: "此会话已不存在。",
  queued: "此会话中有排队的消息，请先发送或移除。",
  running: "会话仍在运行。请停止或等待其完成后重试。",
  scheduled: "此会话有定时任务，归档后会丢失。请先移除。",
  session_in_use: "此会话仍处于打开状态，可能在另一个 DSH 中。请先关闭。",
  settings_changed: "此模型的设置已在别处更改，因此未保存。",
  summarised:
    "压缩摘要可能包含此消息，而去掉摘要后对话将超出模型的上下文。请改为从更早的消息编辑并重新开始。",
};

export function reasonOf(error: unknown): string {
  const translated =
    language.get() === "zh" && error instanceof BridgeError && REFUSALS_IN_CHINESE[error.code];
  return translated || messageOf(error);
}
