export const CONFIG_PATH = "/etc/rancher/rke2/config.yaml";

export const indented = (text: string, margin: string) => text.replace(/^(?=.)/gm, margin);

const heredoc = (text: string, path: string) => `cat > ${path} <<'EOF'\n${text}EOF\n`;
const writeFiles = (content: string, path: string) => `write_files:\n  - path: ${path}\n    content: ${content}`;
const runcmd = (script: string) => `#cloud-config\nruncmd:\n  - |\n${indented(script, "    ")}`;
const quoted = (text: string) => text.replace(/[$`"\\]/g, "\\$&");

export interface TestHost {
  title: string;
  name: string;
  /** A file that writes `text`, which ends in a line break, to `path`. */
  hold(text: string, path: string): string;
  /** Its findings are warnings at most. */
  isDocument?: boolean;
  /** The text is a string, whose lines are not the file's. */
  isString?: boolean;
}

export const HOSTS: TestHost[] = [
  { title: "a quoted here-document", name: "up.sh", hold: heredoc },
  {
    title: "a here-document with tabs",
    name: "up.sh",
    hold: (text, path) =>
      `f() {\n\tsudo tee ${path} <<-EOF\n${indented(text.replace(/[$`\\]/g, "\\$&"), "\t\t")}\tEOF\n}\n`,
  },
  {
    title: "a here-document over ssh",
    name: "up.sh",
    hold: (text, path) => `ssh -p 22 a "sudo tee ${path}" <<'EOF'\n${text}EOF\n`,
  },
  { title: "a script for sudo", name: "up.sh", hold: (text, path) => `sudo bash <<'ALL'\n${heredoc(text, path)}ALL\n` },
  {
    title: "echo",
    name: "up.sh",
    isString: true,
    hold: (text, path) => `true &&\n  echo -e "${quoted(text.replaceAll("\\", "\\\\"))}" | sudo tee ${path}\n`,
  },
  {
    title: "printf",
    name: "up.sh",
    isString: true,
    hold: (text, path) =>
      `printf "${quoted(text.replaceAll("\\", "\\\\").replaceAll("%", "%%").replaceAll("\n", "\\n"))}" > ${path}\n`,
  },
  {
    title: "cloud-init",
    name: "user-data",
    hold: (text, path) => `#cloud-config\n${writeFiles(`|\n${indented(text, "      ")}`, path)}runcmd: []\n`,
  },
  {
    title: "a YAML string",
    name: "user-data.yaml",
    isString: true,
    hold: (text, path) => writeFiles(`${JSON.stringify(text)}\n`, path),
  },
  {
    title: "Cluster API",
    name: "machines.yaml",
    hold: (text, path) =>
      `kind: Cluster\n---\nkind: RKE2ControlPlane\nspec:\n  files:\n  - content: |\n${indented(text, "      ")}    path: ${path}\n`,
  },
  {
    title: "Ansible",
    name: "site.yml",
    hold: (text, path) =>
      `- hosts: all\n  tasks:\n    - copy:\n        content: |\n${indented(text, "          ")}        dest: "${path}"\n`,
  },
  {
    title: "Terraform",
    name: "main.tf",
    hold: (text, path) =>
      `provisioner "file" {\n  content = <<-EOT\n${indented(text.replace(/([$%])\{/g, "$1$1{"), "    ")}  EOT\n  destination = "${path}"\n}\n`,
  },
  {
    title: "a Terraform string",
    name: "main.tf",
    isString: true,
    hold: (text, path) =>
      `resource "local_file" "a" {\n  filename = "${path}"\n  content = ${JSON.stringify(text).replace(/([$%])\{/g, "$1$1{")}\n}\n`,
  },
  {
    title: "a Vagrantfile's script",
    name: "Vagrantfile",
    hold: (text, path) =>
      `config.vm.provision "shell", inline: <<~SHELL\n${indented(heredoc(text, path).replace(/\\|#(?=\{)/g, "\\$&"), "  ")}SHELL\n`,
  },
  {
    title: "a script in cloud-init in Terraform",
    name: "main.tf",
    hold: (text, path) =>
      `user_data = <<-EOT\n${indented(runcmd(heredoc(text, path)).replace(/([$%])\{/g, "$1$1{"), "  ")}EOT\n`,
  },
  {
    title: "a runcmd in a fence in a list",
    name: "README.md",
    isDocument: true,
    hold: (text, path) => `1. 启动 🚀\n\n   \`\`\`yaml\n${indented(runcmd(heredoc(text, path)), "   ")}   \`\`\`\n`,
  },
  {
    title: "a transcript in a quoted fence",
    name: "README.md",
    isDocument: true,
    hold: (text, path) => `> ~~~sh\n${`$ ${heredoc(text, path)}`.replace(/^(?=[^])/gm, "> ")}> ~~~\n`,
  },
];
