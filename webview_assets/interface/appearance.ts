// Gives the window what it needs to match the interface: the theme, and the words of its context menu.
import { frame } from "./link";
import { dark, picture } from "./state";
import { language } from "./strings";

const en = {
  Back: "Back",
  Forward: "Forward",
  Reload: "Reload",
  Cut: "Cut",
  Copy: "Copy",
  Paste: "Paste",
  SelectAll: "Select all",
  CopyLinkToClipboard: "Copy link",
  DownloadLinkToDisk: "Download link",
  CopyImageToClipboard: "Copy image",
  DownloadImageToDisk: "Download image",
};

const zh: typeof en = {
  Back: "后退",
  Forward: "前进",
  Reload: "重新加载",
  Cut: "剪切",
  Copy: "复制",
  Paste: "粘贴",
  SelectAll: "全选",
  CopyLinkToClipboard: "复制链接",
  DownloadLinkToDisk: "下载链接",
  CopyImageToClipboard: "复制图片",
  DownloadImageToDisk: "下载图片",
};

let told = "";

function tell(): void {
  const theme = picture.get()?.settings.theme;
  const look = [theme, dark.get(), language.get()].join();
  if (!theme || look === told) return;
  told = look;
  const backdrop = getComputedStyle(document.body).backgroundColor.match(/\d+/g)?.map(Number);
  frame.notify("appearance", { theme, backdrop, words: { en, zh }[language.get()] });
}

picture.subscribe(tell);
dark.subscribe(tell);
